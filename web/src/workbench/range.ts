/** The whole numbers from 0, up to but without `length`. */
export const range = (length: number) => Array.from({ length }, (_, at) => at);
