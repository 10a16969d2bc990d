//! Lists of burr sticks: rows of `mark,number,name`, or just the numbers.

use super::account::{Account, Lines};
use super::draft::TypedPuzzle;
use super::looks::{has_word, holds_data, is_ornament};
use super::sheet::{self, Line, Sheet, integer};
use super::{Attempt, stick_length};
use crate::format::drawing::words;
use crate::format::text::{counted, quoted};
use crate::model::document::{Geometry, NamedShape};
use crate::model::{Diagnostic, Document, Shape, burr};

/// There are only 837 different sticks.
const MOST_LINES: usize = 5_000;
const LONGEST_LINE: usize = 10_000;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// What the column of burr numbers may be called, the likeliest first.
const NUMBER_NAMES: [&str; 8] = ["idvalue", "burrid", "burrnumber", "number", "burr", "value", "id", "stick"];
const HINT: &str = "a row is mark,number,name, such as 3,1024,long gap";

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Mark,
    Number,
    /// Its name could mean the burr number, but another column has a better claim.
    Rival,
    Name,
    Count,
    Length,
    Other,
}

/// One stick, as the text of its columns.
struct Row<'a> {
    line: &'a str,
    fields: Vec<(Column, String)>,
}

#[derive(Default)]
struct List<'a> {
    /// The first comment above it.
    title: Option<&'a str>,
    rows: Vec<Row<'a>>,
}

impl Row<'_> {
    fn get(&self, column: Column) -> Option<&str> {
        self.fields.iter().find(|(own, text)| *own == column && !text.is_empty()).map(|(_, text)| text.as_str())
    }
}

pub fn attempt(sheet: &Sheet) -> Option<Attempt> {
    if sheet.lines.len() > MOST_LINES || sheet.texts().any(|line| line.len() > LONGEST_LINE) {
        return None;
    }
    let (lists, has_header) = match bare_numbers(sheet) {
        Some(rows) => (vec![List { title: None, rows }], false),
        None => lists(sheet),
    };
    let rows = || lists.iter().flat_map(|list| &list.rows);
    // Small numbers are more likely coordinates, and ones and zeros a drawing.
    let is_telling = |row: &Row| {
        row.get(Column::Number).is_some_and(|text| text.len() > 1 && text.contains(|c| ('2'..='9').contains(&c)))
    };
    let is_list =
        has_header && rows().count() > 0 || rows().count() > 3 && rows().filter(|row| is_telling(row)).count() > 1;
    let mut lines: Vec<_> = rows().map(|row| row.line.as_ptr()).collect();
    lines.dedup();
    let doubtful = !has_header && rows().count() != 6;
    is_list.then(|| Attempt { lines: lines.len(), doubtful, result: read(sheet, &lists) })
}

/// Five to seven numbers and nothing else, but for titles and the length.
fn bare_numbers<'a>(sheet: &Sheet<'a>) -> Option<Vec<Row<'a>>> {
    let numbers = |line: &'a str| {
        let list = line.rsplit_once(':').filter(|(name, _)| has_word(name) && !holds_data(name));
        words(list.map_or(line, |(_, list)| list))
            .map(|word| word.trim_matches(['[', ']', '(', ')']).trim_start_matches('-'))
    };
    let is_numbers = |line: &&'a str| numbers(line).all(|word| word.is_empty() || integer(word).is_some());
    let lines = sheet.texts().filter(|line| stick_length::stated(line).is_none());
    let mut after = lines.clone().skip_while(|line| !is_numbers(line));
    let is_bare = lines.clone().all(|line| is_numbers(&line) || columns(&fields(line)).is_none())
        && after.all(|line| is_numbers(&line) || is_ornament(line) || has_word(line) && !line.contains(DELIMITERS));
    let lines = lines.filter(is_numbers);
    let row = |line, word: &str| Row { line, fields: vec![(Column::Number, word.to_owned())] };
    let all = lines.flat_map(|line| numbers(line).filter(|word| !word.is_empty()).map(move |word| row(line, word)));
    let rows: Vec<Row> = all.take(8).collect();
    ((5..=7).contains(&rows.len()) && is_bare).then_some(rows)
}

/// A header or a rule of dashes after some rows starts another list.
fn lists<'a>(sheet: &Sheet<'a>) -> (Vec<List<'a>>, bool) {
    let (mut lists, mut list, mut header) = (Vec::new(), List::default(), None);
    let (mut title, mut within) = (None, false);
    for &line in sheet.lines.iter().filter(|line| stick_length::stated(line.written()).is_none()) {
        let text = line.written();
        let fields = fields(text.trim_start_matches('#'));
        let columns = columns(&fields);
        let is_header = columns.is_some();
        if (is_header || text.starts_with("---")) && list.rows.len() > 1 {
            lists.push(std::mem::take(&mut list));
        }
        match line {
            _ if is_header => (header, within) = (columns, true),
            Line::Comment(_) => title = title.or(Some(sheet::name(text))),
            Line::Text(_) if !text.starts_with("---") => {
                let row = row(text, fields, header.as_deref(), within);
                within = row.is_some();
                list.title = list.title.or(title.take_if(|_| within));
                list.rows.extend(row);
            }
            _ => {}
        }
    }
    lists.extend((!list.rows.is_empty()).then_some(list));
    (lists, header.is_some())
}

fn fields(line: &str) -> Vec<String> {
    let line = line.trim_matches(' ');
    let line = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|rest| !rest.contains('"'))
        .unwrap_or(line);
    let Some(delimiter) = line.bytes().find(|&byte| DELIMITERS.contains(&byte.into())) else {
        let mut words = line.split_whitespace().map(str::to_owned);
        return [words.next(), words.next(), words.reduce(|name, word| name + " " + &word)]
            .into_iter()
            .flatten()
            .collect();
    };
    // Setting up a CSV reader takes far longer than a line does.
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(|field| field.trim().to_owned()).collect();
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|field| field.trim().trim_matches('"').to_owned()).collect()
}

/// The columns, if these are the fields of a header.
fn columns(fields: &[String]) -> Option<Vec<Column>> {
    let names: Vec<String> =
        fields.iter().map(|field| field.to_lowercase().replace([' ', '_', '-', '.'], "")).collect();
    let mut columns: Vec<Column> = names.iter().map(|name| column(name)).collect();
    let number = NUMBER_NAMES.iter().find_map(|best| names.iter().position(|name| name == best))?;
    columns[number] = Column::Number;
    let has_number = names.iter().any(|name| name.starts_with(|c: char| c.is_ascii_digit()));
    (!has_number && columns.iter().filter(|&&column| column != Column::Other).count() > 1).then_some(columns)
}

fn column(name: &str) -> Column {
    match name {
        "mark" | "label" | "sticker" => Column::Mark,
        _ if NUMBER_NAMES.contains(&name) => Column::Rival,
        "name" | "description" => Column::Name,
        "count" | "copies" | "quantity" | "qty" => Column::Count,
        "length" => Column::Length,
        _ => Column::Other,
    }
}

/// `within` a list, a row with a faulty number is still a row, so that the fault is reported.
fn row<'a>(line: &'a str, fields: Vec<String>, header: Option<&[Column]>, within: bool) -> Option<Row<'a>> {
    use Column::{Mark, Name, Number};
    let is_number = |at: usize| {
        fields.get(at).is_some_and(|field| field.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_mark = fields.first()?.chars().count() <= 3;
    let is_delimited = line.contains(DELIMITERS);
    let columns = match header {
        Some(columns) => columns,
        None if fields.len() < 2 || fields.len() > 2 && integer(&fields[2]).is_some() => return None,
        None if is_mark && (is_number(1) || fields.len() > 2 && within && is_delimited) => &[Mark, Number, Name],
        None if is_number(0) => &[Number, Name],
        None if is_delimited => &[Name, Number],
        None => return None,
    };
    let stick = columns.iter().position(|&column| column == Number)?;
    let is_faulty = is_number(stick) && (within || is_mark && fields.len() == columns.len())
        || within && is_mark && fields.len() >= columns.len() && line.contains(|c: char| c.is_ascii_digit());
    let is_row = is_faulty || fields.get(stick).is_some_and(|field| number(field).is_ok());
    is_row.then(|| Row { line, fields: columns.iter().copied().zip(fields).collect() })
}

/// The rows, the headers and the length. Unless there are six sticks, a line beside a row may be a spoilt one.
fn account<'a>(sheet: &Sheet<'a>, lists: &[List<'a>]) -> Result<Account<'a>, Diagnostic> {
    let rows = Lines::of(lists.iter().flat_map(|list| &list.rows).map(|row| row.line));
    let is_data =
        |line: &str| rows.has(line) || stick_length::stated(line).is_some() || columns(&fields(line)).is_some();
    let (texts, are_six) = (sheet.texts().collect::<Vec<_>>(), lists.iter().all(|list| list.rows.len() == 6));
    let is_beside_a_row =
        |at: usize| [at.wrapping_sub(1), at + 1].iter().any(|&at| texts.get(at).is_some_and(|line| rows.has(line)));
    let is_like_a_row = |line: &str| {
        let has_number = line.contains(|c: char| c.is_ascii_digit()) && !stick_length::is_unclear(line);
        has_number || !has_word(line) && !line.contains("--") && words(line).count() == 1
    };
    match (0..texts.len())
        .find(|&at| !are_six && !is_data(texts[at]) && is_like_a_row(texts[at]) && is_beside_a_row(at))
    {
        Some(at) => Err(sheet.source.error(texts[at], "this line is not understood as a stick", HINT)),
        None => Ok(Account { data: texts.into_iter().filter(|line| is_data(line)).collect(), ..Account::default() }),
    }
}

fn read<'a>(sheet: &Sheet<'a>, lists: &[List<'a>]) -> Result<Document, Diagnostic> {
    let mut draft = TypedPuzzle::new(sheet, &account(sheet, lists)?)?;
    let lines = sheet.lines.iter().map(|line| line.written());
    let stated = lines.clone().filter_map(|line| Some((line, stick_length::stated(line)?)));
    let stated = stick_length::agreed(sheet.source, stated)?;
    let is_row = |line: &str| lists.iter().flat_map(|list| &list.rows).any(|row| row.line == line);
    if let Some(line) = lines.clone().find(|line| stick_length::is_unclear(line) && !is_row(line)) {
        draft.builder.warn(
            line,
            "this line is not taken for the length".to_owned(),
            "write it in cubes, as in length: 8",
        );
    }
    for (at, list) in lists.iter().enumerate() {
        if at > 0 {
            draft.end_problem()?;
        }
        refuse_row_numbers(sheet, list)?;
        list.rows
            .iter()
            .try_for_each(|row| add_stick(&mut draft, row).map_err(|error| sheet.source.place(row.line, error)))?;
        let lengths = list.rows.iter().filter_map(|row| Some((row.line, row.get(Column::Length)?)));
        if let Some((line, length)) = stick_length::agreed(sheet.source, stated.into_iter().chain(lengths))? {
            let target =
                number(length).and_then(Shape::burr_target).map_err(|error| sheet.source.place(line, error))?;
            draft.set_target(line, Geometry::of(target))?;
        }
        draft.problem.name = list.title.filter(|_| lists.len() > 1).unwrap_or_default().to_owned();
    }
    let what =
        if lists.len() > 1 { counted(lists.len(), "list") } else { format!("a list of {}", draft.counted("stick")) };
    draft.finish(format!("{what} by burr number, in von Känel's numbering (for the mirrored one, add --mirror)"))
}

/// Of two columns that could hold the burr numbers, one that counts 1, 2, 3 is the wrong one.
fn refuse_row_numbers(sheet: &Sheet, list: &List) -> Result<(), Diagnostic> {
    let counts = |(row, due): (&Row, i64)| {
        row.get(Column::Rival).is_some() && row.get(Column::Number).and_then(integer) == Some(due)
    };
    if list.rows.len() > 2 && list.rows.iter().zip(1..).all(counts) {
        let hint = "call the column of burr numbers IDValue, and the other one Mark";
        return Err(sheet.source.error(
            list.rows[0].line,
            "the column taken for burr numbers only counts the rows",
            hint,
        ));
    }
    Ok(())
}

fn add_stick(draft: &mut TypedPuzzle, row: &Row) -> Result<(), Diagnostic> {
    let stick = number(row.get(Column::Number).unwrap_or_default())?;
    burr::check_number(stick)?;
    let named_shape = NamedShape {
        mark: row
            .get(Column::Mark)
            .or(row.get(Column::Rival).filter(|text| text.chars().count() <= 3))
            .map(str::to_owned),
        ..NamedShape::new(row.get(Column::Name).unwrap_or_default(), Geometry::Stick(stick))
    };
    draft.add_piece(row.line, named_shape, row.get(Column::Count).map_or(Ok(1), number)?)
}

fn number(text: &str) -> Result<u32, Diagnostic> {
    // A spreadsheet may set off the thousands.
    let grouped = text.split_once([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']).filter(|(_, rest)| rest.len() == 3);
    let number = integer(&grouped.map_or(text.to_owned(), |(thousands, rest)| [thousands, rest].concat()))
        .and_then(|number| number.try_into().ok());
    number
        .ok_or_else(|| Diagnostic::new(format!("expected a whole number, but found {}", quoted(text))).with_hint(HINT))
}
