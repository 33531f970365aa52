"""Random expressions from a typed grammar. Some operands get the wrong type on purpose."""

import re

VARIABLES = {
    "texts": [
        "", "a", " ", "\n", ",", "b", "ab", "Hello wORLD", "a,b,,c", "\n a🙂b \n", "it's", "\"q\" 'r' \\", "<b>&amp; x</b>",
        "x\ty\r\nz\x0b\x1c\x85\u2028", "\ufeff\xa0é\u200b\x7f", "ΑΣ σς ß ǆ İı ﬁ", "12", "-3.50", " 1_0 ", "0x1F", "1e3", "٣",
        "inf", "²", "🙂", "\uffff", "aaa", "two-part well-known words--and more, with a verylongwordindeed in (the) end",
    ],
    "numbers": [0.0, -0.0, 1.0, 0.5, 2.5, -1.5, 0.125, 2.675, 1e-7, 1e16, 1e22, 123456.789, 5e-324, 1.7e308,
                float("nan"), float("inf"), 2**53, 2**53 + 1, -(2**70), 10**30, 1234567, 255],
    "rows": [{"k": "b", "n": 2, "o": {"p": 1}}, {"k": "A", "n": 1.5, "o": {}}, {"k": "a", "n": 2, "o": {"p": None}}],
    "dicts": [{}, {"b": 1, "10": [2], "2": None}, {"items": "own", "a": "x", "B": "Y", "__proto__": 1, "pop": 2, "get": 3}],
    "lists": [[], [3, 1, 2], ["b", "A", "a", ""], [1, "a", None, True, 1.0], [[1, "x"], [0, "y"]], ["null", "string"]],
}

# `$kind` is replaced by a production of that kind. Productions are separated by two or more spaces.
LEAVES = {
    "text": "  ".join(f"texts[{index}]" for index in range(len(VARIABLES["texts"]))) + r"  'a'  'k'  '\x41\u00e9\101\q'",
    "int": "0  1  2  3  -1  -2  5  10  true  false  lists[1][0]",
    "number": "  ".join(f"numbers[{index}]" for index in range(len(VARIABLES["numbers"]))) + "  $int  $int  1.5  1_0e-1",
    "list": "rows  lists[0]  lists[1]  lists[2]  lists[3]  lists[4]  lists[5]  texts[:6]  numbers[:8]",
    "dict": "dicts[0]  dicts[1]  dicts[2]  rows[0]",
    "bool": "true  false",
    "any": "none  missing  $text  $int  $number  $list  $dict  $bool",
    "key": "'k'  'n'  'o.p'  'z'  0  '1'  'k,n'",
    "sign": "==  !=  <  <=  >  >=  in  not in",
    "math": "+  -  *  /  //  %",
    "flag": "boolean  callable  defined  undefined  escaped  even  odd  false  true  filter  test  float  integer  iterable"
    "  lower  upper  mapping  none  number  sequence  string",
    "check": "eq  equalto  ne  lt  le  gt  ge  greaterthan  lessthan  in  divisibleby  sameas",
    "plain": "upper  lower  capitalize  title  trim  string  safe  e  forceescape  striptags  urlencode  tojson  pprint  center",
    "case": "upper  lower  capitalize  title  swapcase  casefold  strip  lstrip  rstrip  expandtabs",
    "is": "alnum  alpha  ascii  decimal  digit  identifier  lower  numeric  printable  space  title  upper",
    "find": "find  rfind  index  rindex  count  startswith  endswith",
    "cut": "split  rsplit",
    "side": "strip  lstrip  rstrip  removeprefix  removesuffix",
    "pad": "center  ljust  rjust",
    "pick": "select  reject",
    "percent": "s  r  a  d  i  5s  -5s|  .2s  05d  +d  .3d  x  #X  #o  f  .0f  08.2f  e  .2E  g  #g  .10g  c  #.0f  %  y",
    "spec": "s  5  <5  *^6  >7.2  05  +d  ,  _  08,  #x  #010_b  .2f  ,.1f  010,.1f  e  .3g  .3  #.3  .0  .1%  =+8  c  n  G",
    "clock": "%Y-%m-%d  %d %b %Y  %B %-d, %A %a  %H:%M:%S.%f  %I %l %p %j  %U %W %V %G %g %u %w  %c %x %X %D %F  %e%_m%^b%z%%",
}
BRANCHES = {
    "text": """$any|$plain  $text|$plain  ($text).$case()  ($text).$side($text)  ($text).$pad($int * 3)  ($text).$pad(9, $text)
        ($text).zfill($int)  ($text).replace($text, $text)  ($text).replace($text, $text, $int)  ($text).join($list)
        ($text + $text)  ($any ~ $any)  ($text * $int)  ($text)[$int]  ($text)[$int:]  ($text)[$int:$int:$int]  ($text|safe)
        $text|replace($text, $any)  $text|replace($text, $text, count=$int)  $text|trim($text)  $text|reverse  $text|first
        $text|indent  $text|indent($int, $bool, $bool)  $text|indent($text, first=$bool)  $text|last  $dict|xmlattr
        $text|truncate($int + 5, $bool, $text, $int)  $text|truncate(9)  $text|wordwrap($int + 4)  $number|filesizeformat($bool)
        $text|wordwrap($int + 9, $bool, $text, $bool)  $list|join($text)  $list|join(attribute=$key)  $any|tojson(indent=$int)
        $any|tojson($bool, sort_keys=$bool)  $any|tojson(indent=$text, separators=($text, $text))  [$any, rows, texts]|pprint
        ($text * 9)|pprint  ('%$percent' % $any)  ('%$percent' % $number)  ('%$percent %$percent' % ($number, $text))
        ('%(a)s %(B)r' % $dict)  '%*.*f'|format($int, $int, $number)  '%(k)s'|format(k=$any)  (('%$percent'|safe) % $any)
        '{:$spec}'.format($number)  '{:$spec}'.format($any)  '{1!r} {0} {{}}'.format($any, $any)  ('{}'|safe).format($any)
        '{0[k]} {0.n} {x:>{w}}'.format($dict, x=$text, w=$int)  '{a}'.format_map($dict)  strftime_now('$clock')
        ($text).translate(''.maketrans('ab', 'xy', $text))  ($text).expandtabs($int)  $list|urlencode""",
    "int": """($any|length % 20)  ($int + $int)  ($int - $int)  ($int // $int)  ($int % $int)  (-$int)  $text|wordcount
        ($list).count($any)  ($list).index($any)  ($text).find($text)""",
    "number": """($number $math $number)  ($int $math $int)  $number $math $number $math $number  (numbers[$int] ** lists[1][$int])
        (lists[1][0] ** $int)  ($int ** lists[1][$int])  (-$number)  $number|abs  $number|round  $number|round($int)  $number|round($int, 'ceil')
        $number|round(method='floor')  $number|round(none)  $any|int  $text|int($any, 16)  $text|int(base=0)  $any|float
        $list|sum  $list|sum($key, $number)  ($text).$find($text)  ($text).$find($text, $int)  ($text).$find($text, $int, $int)""",
    "list": """[$any, $any]  [$text, $text, $text]  [$number, $number]  ($any,)  ($any, $any)  ()  ($list + $list)  ($list * $int)
        ($list)[$int:$int]  ($list)[::$int]  range($int)  range($int, $int, $int)  $any|list  ($text).$cut()  ($text).$cut($text)
        ($text).$cut($text, $int)  ($text).$cut(maxsplit=$int)  ($text).splitlines($bool)  ($text).partition($text)
        ($text).rpartition($text)  ($dict).items()  ($dict).keys()  ($dict).values()  $dict|dictsort  $dict|items|list
        $dict|dictsort($bool, 'value', $bool)  $list|sort  $list|sort($bool, $bool)  rows|sort(attribute=$key, reverse=$bool)
        $list|unique|list  rows|unique($bool, $key)|list  $list|reverse|list  $list|batch($int, $any)|list
        $list|slice($int, $any)|list  rows|groupby($key, $any)  rows|groupby('k')|map(attribute='list')|list
        $list|map('$plain')|list  $list|map('replace', $text, $text)|list  rows|map(attribute=$key, default=$any)|list
        $list|$pick|list  $list|$pick('$flag')|list  $list|$pick('$check', $any)|list  rows|selectattr($key)|list
        rows|rejectattr($key, '$check', $any)|list  ($list).copy()""",
    "dict": """{$text: $any, $text: $any}  {$int: $any, $number: $any}  {$any: 1}  dict($dict, a=$any)  dict($list)  ($dict).copy()
        dict.fromkeys($list, $any)  dict(**$dict)""",
    "bool": """($any $sign $any)  ($text $sign $text)  ($number $sign $number $sign $number)  ($list $sign $list)  ($any in $list)
        ($any in $dict)  (not $any)  ($any is $flag)  ($any is not $flag)  ($any is $check($any))  ($int is $check 2)
        ($text).is$is()  ($text).startswith(($text, $text))  ($list|$pick is $flag)  (not $list|$pick)  ($any in $list|$pick)""",
    "any": """$text  $number  $list  $dict  $bool  ($any and $any)  ($any or $any)  ($any if $any else $any)  ($any if $any)
        $any|default($any)  $any|d($any, $bool)  $list|first  $list|last  $list|min  $list|max($bool)  rows|max(attribute=$key)
        ($list)[$int]  ($dict)[$any]  ($dict).get($any)  ($dict).get($text, $any)  ($any).a  ($any).k  (($any).pop is defined)
        (($any)['items'] is $flag)  (($any).items is $flag)  ($any|attr('k'))  namespace(a=$any).a  namespace($dict)
        ($any $math $any)  $any ~ $number $math $number  $list|$pick|first  cycler($any, $any).next()""",
}
MISTYPED = 0.04
TYPED = ["text", "int", "number", "list", "dict", "bool"]


def productions(table):
    return {kind: re.split(r"\s{2,}", text) for kind, text in table.items()}


class Expressions:
    leaves, branches = productions(LEAVES), productions(BRANCHES)

    def __init__(self, rng):
        self.rng = rng

    def expand(self, kind, depth):
        if kind in TYPED and self.rng.random() < MISTYPED:
            kind = "any"
        if kind == "any" and depth > 0 and self.rng.random() < 0.5:
            kind = self.rng.choice(TYPED)
        table = self.branches if depth > 0 and kind in self.branches else self.leaves
        production = self.rng.choice(table[kind])
        return re.sub(r"\$([a-z]+)", lambda match: self.expand(match[1], self.rng.randrange(max(1, depth))), production)

    def template(self):
        kind = self.rng.choice(["text", "text", "text", "number", "list", "list", "dict", "bool", "any"])
        return "{{ [%s] }}" % self.expand(kind, self.rng.randint(1, 3))
