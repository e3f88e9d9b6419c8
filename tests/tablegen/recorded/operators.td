// Every operator.
class Kind<int n> { int id = n; }
class Other;
def a : Kind<1>;
def b : Kind<2>;
def op;
defvar global = [7, 8];
def Numbers {
  list<int> sums = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !logtwo(9), 0xFFFFFFFFFFFFFFFF, +3];
  list<int> logic = [!and(6, 3), !or(6, 3), !xor(6, 3), !not(5), !not(0), !shl(1, 4), !sra(-8, 1), !srl(-8, 60)];
  list<bit> order = [!eq(1, 0b1), !ne("a", "b"), !lt("a", "b"), !le(2, 2), !gt(1, 2), !ge(2, 1), !eq(a, b), !ne(a, b)];
  int chosen = !cond(!lt(3, 1): 1, !lt(3, 5): 2, true: 3);
  string branch = !if(!empty(""), "yes", "no");
}
def Strings {
  list<string> all = [
    !strconcat("a", "b", "c"), !interleave(["x", "y"], ", "), !interleave([1, 2], "+"), !interleave([]<string>, "-"),
    !subst("a", "bb", "banana"), !substr("banana", 2), !substr("banana", 1, 3), !substr("ab", 2, 9), !tolower("aB"),
    !toupper("aB"), !cast<string>(12), !cast<string>(a), !repr([1, 2]), !repr((op "s":$n, ?, [a])), "n" # 1 # !cast<Kind>("a").id
  ];
}
def Lists {
  list<int> found = [!find("banana", "an"), !find("banana", "an", 2), !find("a", "z"), !size("abc"), !size(global)];
  list<bit> matches = [!match("add32", "^add[0-9]+$"), !match("x", "y")];
  list<list<int>> all = [
    !listconcat([1], [2], global), [1] # global # global, !listsplat(4, 2), !listremove([1, 2, 1, 3], [1]),
    !listflatten([[1], []<int>, [2, 3]]), !range(3), !range(2, 5), !range(5, 0, -2), !range(3, 3), !range(global),
    !tail(global), [!head(global), global[1]], global[1, 0], global[0,], global[1...0],
    !filter(x, [1, 2, 3, 4], !and(x, 1)), !foreach(x, global, !foldl(x, global, sum, y, !add(sum, y)))
  ];
  list<Kind> swapped = !foreach(x, [a, b], !subst(a, b, x));
}
def Dags {
  dag joined = !con((op:$whole 1:$x), (? $y), (op (op 2)));
  dag made = !dag(op, [1, 2], ["p", ?]);
  dag unnamed = !dag(op, [a, b], ?);
  dag mapped = !foreach(x, (a a:$n, (a b)), !subst(a, b, x));
  dag changed = !setdagname(!setdagarg(!setdagop(made, a), "p", 5), 1, "q");
  dag renamed = !setdagopname(made, "r");
  Kind operator = !getdagop<Kind>(changed);
  int argument = !getdagarg<int>(changed, "q");
  string wrongType = !getdagarg<string>(changed, 0);
  list<string> names = [!getdagname(changed, 0), !getdagopname(joined)];
  list<int> sizes = [!size(joined), !empty((op))];
}
def Types {
  list<bit> all = [
    !isa<Kind>(a), !isa<Other>(a), !isa<string>("s"), !isa<int>("s"), !exists<Kind>("a"), !exists<Other>("a"),
    !exists<Kind>("z"), !initialized(?), !initialized(1)
  ];
  Kind cast = !cast<Kind>("b");
  list<Kind> kinds = !instances<Kind>();
  list<Kind> some = !instances<Kind>("^b");
}
