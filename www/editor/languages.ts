// Highlighting, a line at a time and only where the editor shows. It knows no dialect: an op name is the first word
// of a statement. A CodeMirror language would parse from the top of the text after each change.
import { indentService } from "@codemirror/language";
import { EditorState, Prec, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { type Language, partAt } from "./files";

/** Each has the class `token-NAME`, but for a plain word. */
type Token = "op" | "value" | "symbol" | "type" | "key" | "literal" | "text" | "remark" | "word";
type Rules = [RegExp, Token][];

const STRING = /^"(?:[^"\\]+|\\.)*"?/;
const NUMBER = /^(?:0x[\da-fA-F]+|-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?|(?:true|false)\b)/;

const MLIR: Rules = [
  [/^\/\/.*/, "remark"],
  [/^%[\w$.-]+(?:[#:]\d+)?/, "value"],
  [/^(?:[@^][\w$.-]+|@"[^"]*")/, "symbol"],
  [/^"[\w$]+\.[\w$.]+"(?=\()/, "op"],
  [STRING, "text"],
  [/^(?:tensor|memref|vector)<[\w?*[\]]+>/, "type"],
  [/^(?:(?:\d+|[?*]|\[\d+\])x)+(?![\dA-F])/, "type"],
  [NUMBER, "literal"],
  [/^(?:![\w$.]+|(?:tensor|memref|vector|complex|tuple|index|none|[su]?i\d+|[bt]?f\d+\w*)\b(?!\.))/, "type"],
  [/^(?:#[\w$.]+|[a-zA-Z_][\w$.]*(?=\s*=))/, "key"],
  [/^[a-zA-Z_][\w$.]*/, "word"],
];

const PDLL_KEYWORDS = /^(?:#include|(?:Pattern|Constraint|Rewrite|let|op|attr|type|not|erase|replace|rewrite|with|return|benefit|recursion)\b)/;
const PDLL: Rules = [
  [/^\/\/.*/, "remark"],
  [STRING, "text"],
  [PDLL_KEYWORDS, "symbol"],
  [/^(?:Attr|Op|Type|TypeRange|Value|ValueRange)\b/, "type"],
  [NUMBER, "literal"],
  [/^[a-zA-Z_]\w*(?:\.\w+)+(?=>)/, "op"],
  [/^[A-Z]\w*/, "key"],
  [/^\w+/, "value"],
];

const DRR: Rules = [
  [/^\/\/.*/, "remark"],
  [STRING, "text"],
  [/^(?:#(?:ifn?def|define|else|endif)|![a-z]+|(?:include|def|defm|defvar|class|multiclass|let|in|foreach|if|then|else|assert)\b)/, "symbol"],
  [/^(?:replaceWithValue|returnType|location|either|variadic|addBenefit)\b/, "symbol"],
  [/^\$\w+/, "value"],
  [/^[A-Z]\w*_\w+Op\b/, "op"],
  [/^(?:Pat|Pattern|Constraint|CPred|NativeCodeCall\w*|string|int|bit|list|dag|code)\b/, "type"],
  [NUMBER, "literal"],
  [/^[A-Z]\w*/, "key"],
  [/^\w+/, "value"],
];

const CPP_KEYWORDS =
  /^(?:#\s*\w+|(?:auto|break|case|class|const|constexpr|continue|default|do|else|enum|explicit|for|if|inline|namespace|nullptr|override|private|protected|public|return|static|struct|switch|template|this|typename|using|while)\b)/;
const CPP: Rules = [
  [/^(?:\/\/.*|\/\*.*?(?:\*\/|$))/, "remark"],
  [/^'(?:[^'\\]|\\.)'/, "text"],
  [STRING, "text"],
  [CPP_KEYWORDS, "symbol"],
  [NUMBER, "literal"],
  [/^(?:\w+::)*[A-Z]\w*Op\b/, "op"],
  [/^(?:[A-Z]\w*|(?:bool|void|int|unsigned|float|double|size_t|u?int\d+_t)\b)/, "type"],
  [/^\w+(?=\()/, "key"],
  [/^\w+/, "value"],
];

const PATTERNS: Record<Language, Rules> = { pdll: PDLL, drr: DRR, cpp: CPP };

/** A signature of a thousand arguments is one line. */
const COLORED_COLUMNS = 800;

interface Lexeme {
  from: number;
  to: number;
  token: Token | undefined;
}

function* lex(line: string, rules: Rules): Generator<Lexeme> {
  for (let from = 0, to = 1; from < Math.min(line.length, COLORED_COLUMNS); from = to++) {
    if (/\s/.test(line.charAt(from))) continue;
    const rest = line.slice(from);
    const [pattern, token] = rules.find(([pattern]) => pattern.test(rest)) ?? [];
    to = from + (pattern?.exec(rest)?.[0].length ?? 1);
    yield { from, to, token };
  }
}

function* lexMlir(line: string): Generator<Lexeme> {
  let beforeName = true;
  for (const lexeme of lex(line, MLIR)) {
    yield beforeName && lexeme.token === "word" ? { ...lexeme, token: "op" } : lexeme;
    beforeName &&= lexeme.token === "value" || /[,=]/.test(line.charAt(lexeme.from));
  }
}

/** Punctuation and plain words have the editor's own colour, and like neighbours are joined: each is an element to lay out. */
function colored(lexemes: Iterable<Lexeme>): Lexeme[] {
  const runs: Lexeme[] = [];
  for (const lexeme of lexemes) {
    const last = runs.at(-1);
    if (last && last.token === lexeme.token && last.to === lexeme.from) last.to = lexeme.to;
    else if (lexeme.token && lexeme.token !== "word") runs.push(lexeme);
  }
  return runs;
}

function highlighter(lexLine: (line: string, state: EditorState) => Iterable<Lexeme>) {
  const decorate = ({ state, visibleRanges }: EditorView): DecorationSet => {
    const { doc } = state;
    const builder = new RangeSetBuilder<Decoration>();
    let number = 1;
    for (const range of visibleRanges) {
      for (number = Math.max(number, doc.lineAt(range.from).number); number <= doc.lineAt(range.to).number; number++) {
        const line = doc.line(number);
        for (const { from, to, token } of colored(lexLine(line.text, state))) {
          builder.add(line.from + from, line.from + to, Decoration.mark({ class: `token-${token}` }));
        }
      }
    }
    return builder.finish();
  };
  const create = (view: EditorView) => ({
    decorations: decorate(view),
    update({ docChanged, viewportChanged, state, startState }: ViewUpdate) {
      if (docChanged || viewportChanged || partAt(state) !== partAt(startState)) this.decorations = decorate(view);
    },
  });
  // So that tokens lie inside marks, and do not split them.
  return Prec.high(ViewPlugin.define(create, { decorations: (plugin) => plugin.decorations }));
}

const indentByBraces = indentService.of((context, offset) => {
  const part = partAt(context.state, offset);
  if (part?.language === "drr") return null;
  // A namespace is not indented.
  const code = context.state.sliceDoc(part?.from, offset).replace(/\bnamespace\b[\w:\s]*\{|\}\s*\/\/\s*namespace/g, "").replace(/\/\/.*|"(?:[^"\\\n]|\\.)*"/g, "");
  const depth = code.split("{").length - code.split("}").length;
  return context.unit * Math.max(0, depth - Number(/^\s*\}/.test(context.textAfterPos(offset))));
});

const commentTokens = { line: "//" };

export const languages = {
  mlir: [highlighter(lexMlir), EditorState.languageData.of(() => [{ commentTokens }])],
  patterns: [
    highlighter((line, state) => lex(line, PATTERNS[partAt(state)?.language ?? "pdll"])),
    EditorState.languageData.of(() => [{ commentTokens, indentOnInput: /^\s*\}$/ }]),
    indentByBraces,
  ],
};
