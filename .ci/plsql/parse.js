// Parses files of Oracle statements, each followed by a line that holds a slash. Checks syntax only.
const fs = require("node:fs");
const path = require("node:path");
const { antlr4tsSQL, SQLDialect } = require("antlr4ts-sql");

const grammar = new antlr4tsSQL(SQLDialect.PLSQL);

// The grammar lacks these forms, which Oracle's SQL Language Reference has. Each pattern spells out the form and
// swaps it for one that the grammar knows, so that the rest of the statement is still parsed.
const gaps = [
  [/^ALTER SESSION SET( \w+ = ('[^']*'|\w+))+$/, "ALTER SESSION SET a = b"],
  [/ (TABLESPACE|REBUILD PARTITION|REBUILD SUBPARTITION) "[^"]+"/, " $1 a"],
  [/(START WITH LIMIT VALUE)( (INCREMENT BY|MAXVALUE|MINVALUE|CACHE) \d+)+/, "$1"],
  [/ RESTART START WITH \d+$/, " NOCACHE"],
  [/ CASCADE CONSTRAINTS PURGE$/, " PURGE"],
];

function errorsIn(written) {
  const statement = gaps.reduce((text, [form, known]) => text.replace(form, known), written);
  const errors = [];
  const listeners = [{ syntaxError: (_, __, line, column, message) => errors.push(`${line}:${column} ${message.slice(0, 120)}`) }];
  const tokens = grammar.getTokens(statement.endsWith(";") ? statement : `${statement};`, listeners);
  grammar.getParseTree(grammar.getParser(tokens, listeners));
  return errors;
}

let failed = false;
function fail(message) {
  console.error(message);
  failed = true;
}

// A parser that accepted these would prove nothing about the rest.
for (const bad of [
  "UPDATE t SET a = :1 b = :2 WHERE ROWID = :3",
  "SELECT a FROM t WHERE (a > 1 ORDER BY a",
  "ALTER TABLE t ENABLE CONSTRAINT c USING",
  "BEGIN IF a THEN NULL; END;",
]) {
  if (errorsIn(bad).length === 0) fail(`the grammar accepts a bad statement: ${bad}`);
}

let count = 0;
for (const file of process.argv.slice(2)) {
  const statements = fs.readFileSync(file, "utf8").split(/^\/$/m).map((s) => s.trim()).filter(Boolean);
  if (statements.length === 0) fail(`${file} holds no statement`);
  for (const statement of statements) {
    const [error] = errorsIn(statement);
    if (error) fail(`${path.basename(file)}: ${error}\n${statement}\n`);
    count++;
  }
}
if (failed) process.exit(1);
console.log(`${count} statements parse`);
