// Classes, late binding, multiclasses, loops and the preprocessor.
#define WIDE
#ifdef WIDE
defvar Width = 8;
#else
defvar Width = 4; this is never read
#endif
#ifndef WIDE
#ifdef OTHER
#else
def Never;
#endif
#endif
/* a /* nested */ comment */
class Later;
class Base<int n, string label = "n" # n> {
  int number = n;
  string text = label;
  int twice = !mul(number, 2);
  code body = [{ a "b" \n }];
  string escapes = "a\tb\n\\n\"\'" "c";
  Later later;
}
class Later { string own = NAME; }
class Mixin<string seen> { string copy = seen; }
class Derived<int n> : Base<!add(n, 1)>, Mixin<text> {
  defvar local = !add(number, 100);
  int fromLocal = local;
  let text = "derived";
}
def First : Later;
def LateBound : Derived<1> { let number = 21; let later = First; }
def Named : Base<label = "x", n = 3>;
def 2d : Base<0x10> { Base self = 2d; dag mention = (2d 2d); }
def : Base<-7>;
let number = 5, text = "outer" in {
  defvar scoped = 9;
  def InLet : Base<scoped>;
  let number = 6 in def InTwo : Base<0> { let text = "body"; }
  class LetClass : Base<0>;
}
def OfLetClass : LetClass;

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
class Holder<Base b> { Base held = b; int seen = b.twice; }
def Instances { int six = Factorial<3>.value; Holder h = Holder<Base<4>>; bit same = !eq(Base<4>, h.held); }

multiclass Pair<int n, string suffix = "_x" # n> {
  defvar own = NAME # "_own";
  def _a : Base<n>;
  def NAME # suffix : Base<!add(n, 1)> { string parent = NAME; }
  def own : Holder<!cast<Base>(NAME # "_a")>;
  def "" : Base<0>;
  if !gt(n, 1) then def _big : Base<n>; else { def _small : Base<n>; }
}
multiclass Quad<int n> : Pair<n> {
  defm _inner : Pair<!mul(n, 10)>;
  foreach i = [1, 2] in let number = i in def _i # i : Base<0>;
}
multiclass Plain { def _p : Base<1> { let number = 2; } def : Base<99>; }
defm P : Pair<1>;
defm Q : Quad<2>, Mixin<"extra">;
let number = 3 in defm L : Plain;
defm : Plain;

defset list<Base> Set = {
  foreach i = 1...2 in foreach j = {5-4, 7} in { defvar k = !mul(i, j); def R # i # _ # j : Base<k>; }
}
deftype Numbers = list<int>;
def UsesSet { Numbers numbers = !foreach(r, Set, r.number); string word = "a" # Width # First # undefined; }
assert !eq(!size(Set), 6), "six";

class Encoded<bits<4> op> { bits<8> all; let all{7-4} = op; let all{0} = 1; let all{1} = all{7}; bit top = all{7}; }
def Bits : Encoded<0b1010> { bits<4> mixed = { true, 0b10, ? }; int number = all{7...4}; bits<3> minus = -1; }
