// The guards of `polyburr open`, each tried on a server that the test starts.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { inFolder, VAST } from "./program.js";

const DOMINOES = 'target = "2x2"\n[[piece]]\nshape = "xx"\ncount = 2\n';
const VIEW = '{"call":"view"}';

/** A request as text. A header that is set to undefined is left out. */
function request({ url }, { path = "/api/call", method = "POST", body = VIEW, ...given } = {}) {
  const headers = {
    Host: url.host,
    Authorization: `Bearer ${url.hash.slice(1)}`,
    "Content-Length": body.length,
    ...given,
  };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value === undefined ? [] : [`${name}: ${value}`]));
  return [`${method} ${path} HTTP/1.1`, ...lines, "", body].join("\r\n");
}

const dial = ({ url }) => connect(url.port, url.hostname).setEncoding("utf8");

async function exchange(server, text) {
  const answer = (await dial(server).end(text).toArray()).join("");
  return {
    status: Number(answer.split(" ")[1]),
    head: answer.split("\r\n\r\n")[0],
    body: answer.slice(answer.indexOf("\r\n\r\n")),
  };
}

const status = async (server, parts) => (await exchange(server, request(server, parts))).status;
const call = async (server, call) =>
  JSON.parse((await exchange(server, request(server, { body: JSON.stringify(call) }))).body);
const view = async (server) => (await call(server, { call: "view" })).answer;
const retitle = async (server, name) =>
  call(server, { call: "edit", revision: (await view(server)).revision, edit: { kind: "describe", name } });
const withSoma = (use) => inFolder({}, async ({ open }) => use(await open("soma")));

test("the address is on loopback, on the port asked for, with a new token each time", () =>
  inFolder({}, async ({ open }) => {
    const first = await open();
    assert.match(first.url.href, /^http:\/\/127\.0\.0\.1:\d+\/#[0-9a-f]{32}$/);
    if (process.platform === "linux") {
      const port = Number(first.url.port).toString(16).toUpperCase().padStart(4, "0");
      assert.match(readFileSync("/proc/net/tcp", "utf8"), new RegExp(`0100007F:${port} 00000000:0000 0A`));
    }
    await assert.rejects(open("--port", first.url.port), /cannot listen on port/);
    await first.kill();
    const second = await open("--port", first.url.port);
    assert.equal(second.url.port, first.url.port);
    assert.equal(await status(first), 401);
  }));

test("a foreign Host or Origin is refused, even with the token", () =>
  withSoma(async (server) => {
    const { port, origin } = server.url;
    for (const Host of [
      undefined,
      "example.test",
      `example.test:${port}`,
      `127.0.0.1.example.test:${port}`,
      "127.0.0.1:1",
    ]) {
      assert.equal(await status(server, { Host }), 403, Host);
      assert.equal(await status(server, { Host, method: "GET", path: "/", body: "" }), 403, Host);
    }
    for (const Origin of ["null", "http://example.test", "http://127.0.0.1:1", `https://127.0.0.1:${port}`]) {
      assert.equal(await status(server, { Origin }), 403, Origin);
    }
    assert.equal(await status(server, { Origin: origin }), 200);
    assert.equal(await status(server, { Host: `localhost:${port}` }), 200);
  }));

test("every call needs the token, which the page does not hold", () =>
  withSoma(async (server) => {
    const token = server.url.hash.slice(1);
    for (const name of ["call", "read", "save", "download", "search"]) {
      for (const Authorization of [undefined, "Bearer ", `Bearer ${token.slice(0, -1)}`, `Bearer ${"0".repeat(32)}`]) {
        assert.equal(await status(server, { path: `/api/${name}`, Authorization }), 401);
      }
    }
    const page = await exchange(
      server,
      request(server, { method: "GET", path: "/", body: "", Authorization: undefined }),
    );
    assert.ok(page.status === 200 && !page.body.includes(token) && page.head.includes("frame-ancestors 'none'"));
  }));

test("sizes are limited", () =>
  withSoma(async (server) => {
    assert.equal(await status(server, { body: VIEW.padEnd(2 ** 20) }), 200);
    assert.equal(await status(server, { body: VIEW.padEnd(2 ** 20 + 1) }), 413);
    assert.equal(await status(server, { path: "/api/read", "Content-Length": 10 ** 15 }), 413);
    assert.equal(await status(server, { Cookie: "x".repeat(70_000) }), 431);
    assert.equal(await status(server, { "Content-Length": undefined, "Transfer-Encoding": "chunked" }), 411);
  }));

test("a malformed request gets a 4xx and harms nothing", () =>
  withSoma(async (server) => {
    const before = await view(server);
    const edit = (edit) => JSON.stringify({ call: "edit", revision: before.revision, edit });
    const bodies = [
      ...["", "{", "null", "[".repeat(10_000), '{"call":"dance"}', '{"call":"problem","problem":9}'],
      '{"call":"scene","search":1,"solution":0,"takeApart":false}',
      edit({ kind: "removePiece", piece: 99 }),
      edit({ kind: "target", text: "999x999x999" }),
      edit({ kind: "carve", piece: 0, carving: { kind: "add", cell: [2 ** 31 - 1, 0, 0] } }),
    ];
    const texts = [
      ...["\u0000ÿ\r\n\r\n", "GET / HTTP/9\r\n\r\n", "GET /"],
      ...bodies.map((body) => request(server, { body })),
      ...["-1", "x", 500].map((length) => request(server, { "Content-Length": length })),
      ...["read", "download", "search", "save"].map((name) => request(server, { path: `/api/${name}`, body: "<" })),
      request(server, { host: "example.test" }),
      request(server, { method: "DELETE" }),
    ];
    for (const text of texts)
      assert.match(String((await exchange(server, text)).status), /^4\d\d$/, text.slice(0, 300));
    assert.deepEqual(await view(server), before);
    assert.equal(server.errors, "");
  }));

test("no file is touched but the opened one and the draft", () =>
  inFolder({ "mine.toml": DOMINOES, "other.toml": DOMINOES }, async ({ open, path }) => {
    const server = await open("mine.toml");
    for (const name of ["/other.toml", "/mine.toml", "/../other.toml", "/api/../other.toml"]) {
      assert.equal(await status(server, { method: "GET", path: name, body: "" }), 404);
    }
    assert.match((await call(server, { call: "open", name: "other.toml" })).message, /no built-in puzzle/);

    await call(server, { call: "open", name: "soma" });
    assert.equal(await status(server, { path: "/api/save" }), 400, "another puzzle must not take the file's place");
    await call(server, { call: "undo" });
    await retitle(server, "Pair");
    assert.equal(await status(server, { path: "/api/save", body: '{"path":"other.toml"}' }), 200);
    assert.match(readFileSync(path("mine.toml"), "utf8"), /name = "Pair"/);
    assert.equal(readFileSync(path("other.toml"), "utf8"), DOMINOES);
    assert.deepEqual(readdirSync(path(".")).sort(), ["mine.toml", "other.toml", "state"]);
    assert.deepEqual(readdirSync(path("state/drafts")), [], "saved work needs no draft");

    writeFileSync(path("mine.toml"), DOMINOES);
    assert.equal(await status(server, { path: "/api/save" }), 400, "nor may another program's change be lost");
  }));

test("two workbenches keep a draft each, and one of a later version is left alone", () =>
  inFolder({}, async ({ open, path }) => {
    const drafts = async (server) => (await call(server, { call: "drafts" })).answer;
    const [first, second] = [await open("soma"), await open("soma")];
    await retitle(first, "First");
    await retitle(second, "Second");
    const { name } = (await drafts(second)).find(({ title }) => title === "First");
    assert.match((await call(second, { call: "discard", draft: name })).message, /open in another polyburr/);
    await Promise.all([first.kill(), second.kill()]);

    writeFileSync(path("state/drafts/later.json"), '{"version":2}');
    writeFileSync(path("state/other.json"), "{}");
    const third = await open("soma");
    assert.deepEqual((await drafts(third)).map(({ title }) => title).sort(), ["", "First", "Second"]);
    assert.equal((await call(third, { call: "resume", draft: name })).answer.name, "First");
    assert.match((await call(third, { call: "discard", draft: "../other" })).message, /no such draft/);
    assert.equal(readFileSync(path("state/drafts/later.json"), "utf8"), '{"version":2}');
  }));

test("a folder that cannot hold drafts is owned up to", () =>
  inFolder({ state: "a file in the way" }, async ({ open }) => {
    assert.match((await retitle(await open("soma"), "Mine")).storage.risk, /cannot keep drafts in/);
  }));

test("a search ends when its page hangs up", () =>
  inFolder({ "vast.toml": VAST }, async ({ open }) => {
    const server = await open("vast.toml");
    const socket = dial(server);
    socket.write(request(server, { path: "/api/search", body: '{"goal":"count","disassemble":true}' }));
    let told = "";
    socket.on("data", (text) => {
      told += text;
      // Only one way, so as to hear how it ends.
      if (text.includes("progress")) socket.end();
    });
    await once(socket, "close");
    assert.match(told, /stopped before its end/);
  }));
