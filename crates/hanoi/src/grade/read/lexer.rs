//! Cuts an answer into tokens, a cheap copy of a cursor at a time.
//!
//! Everything that only decorates is passed over here: white space, bold type, quotes and most HTML
//! tags. Letter case and synonyms end here too, so the grammar sees `Ring`, `DISK` and `d` alike.

/// The part that a word can play in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Move,
    Disc,
    /// `號圓盤`, which comes after the disc's number.
    NumberedDisc,
    Peg,
    From,
    To,
    Step,
    /// Left, middle or right, as the index of one of three pegs.
    Side(u8),
    /// Can stand in or before a move without making prose of it: `then`, `the`, `top`.
    Filler,
    /// Can introduce a list: `moves`, `solution`.
    List,
    /// `final`, which announces a new list unless a state or a step follows.
    Final,
    /// Says that what went before was a draft.
    Redo,
    /// `mistake`, which says the same unless the mistake is an example.
    Wrong,
    /// Says that the moves to come are only an illustration: `example`, `would`.
    Example,
    /// Says that the move to come is not made: `cannot`, `impossible`.
    Not,
    /// Belongs to a line that only shows a position: `state`, `empty`.
    State,
    /// Opens the definition of a function.
    Define,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(i32),
    /// A letter on its own, counted from 0.
    Letter(u16),
    Word(Word),
    Arrow,
    Open(u8),
    Close,
    /// A comma, a semicolon or a table's bar.
    Separator(u8),
    /// `:` or `=`.
    Colon,
    Stop,
    Dash,
    Ellipsis,
    Hash,
    /// `//`.
    Comment,
    Fence,
    /// `<think>`.
    ThinkingBegins,
    /// `<answer>` or `</think>`.
    AnswerBegins,
    /// `</answer>`.
    AnswerEnds,
    Newline,
    Symbol,
    End,
}

const SYMBOLS: &[(&[&str], Option<Token>)] = &[
    (&["→", "⟶", "⇒", "⟹", "➡", "➔", "➜", "⇨", "↦"], Some(Token::Arrow)),
    (&["–>", "—>", "−>", "－>"], Some(Token::Arrow)),
    (
        &["號圓盤", "号圆盘", "號盤子", "号盘子", "號盤", "号盘"],
        Some(Token::Word(Word::NumberedDisc)),
    ),
    (&["…", "⋮", "⋯"], Some(Token::Ellipsis)),
    (&["–", "—", "−"], Some(Token::Dash)),
    (&["，", "、", "；"], Some(Token::Separator(b','))),
    (&["："], Some(Token::Colon)),
    (&["。"], Some(Token::Stop)),
    (&["\u{2028}", "\u{85}"], Some(Token::Newline)),
    (&["圓盤", "圆盘", "盤子", "盘子", "盤", "盘"], Some(Token::Word(Word::Disc))),
    (&["最大的", "最小的", "最大", "最小", "大", "小"], Some(Token::Word(Word::Filler))),
    (&["從", "从", "由"], Some(Token::Word(Word::From))),
    (&["移動到", "移动到", "移到", "移至", "到", "至"], Some(Token::Word(Word::To))),
    (&["移動", "移动", "將", "将", "把"], Some(Token::Word(Word::Move))),
    (&["柱子", "柱", "第", "步", "號", "号"], None),
    (&["\u{a0}", "\u{202f}", "\u{2009}", "\u{3000}", "\u{200b}", "\u{feff}", "\u{fe0f}"], None),
    (&["“", "”", "‘", "’", "•", "◦", "·"], None),
];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Where the last token began.
    pub began: usize,
    /// The line ends passed inside brackets.
    pub newlines: u64,
    /// With over 26 pegs, two capitals name one.
    pub long_names: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, began: 0, newlines: 0, long_names: false }
    }

    /// Whether the last token is one of these words.
    pub fn spells(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.lexeme().eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Takes the next token if it is one of these words.
    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        let mut ahead = *self;
        let is_wanted = matches!(ahead.next(), Token::Word(_)) && ahead.spells(words);
        if is_wanted {
            *self = ahead;
        }
        is_wanted
    }

    /// The text of the last token.
    pub fn lexeme(&self) -> &'a [u8] {
        &self.text[self.began..self.at]
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Token {
        { *self }.next()
    }

    /// Takes the next token if `pick` makes something of it.
    pub fn take<T>(&mut self, pick: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let picked = pick(ahead.next())?;
        *self = ahead;
        Some(picked)
    }

    pub fn eat(&mut self, wanted: Token) -> bool {
        self.eat_if(|token| token == wanted)
    }

    pub fn eat_if(&mut self, wanted: impl FnOnce(Token) -> bool) -> bool {
        self.take(|token| wanted(token).then_some(())).is_some()
    }

    /// The next token inside brackets, where a line may end.
    pub fn next_in_brackets(&mut self) -> Token {
        for _ in 0..3 {
            match self.next() {
                Token::Newline => self.newlines += 1,
                token => return token,
            }
        }
        Token::End
    }

    pub fn next(&mut self) -> Token {
        loop {
            self.began = self.at;
            let rest = self.rest();
            let run = |of: fn(&u8) -> bool| rest.iter().position(|b| !of(b)).unwrap_or(rest.len());
            let (length, token) = match rest {
                [] => return Token::End,
                [b' ' | b'\t', ..] => (1, None),
                [b'0'..=b'9', ..] => {
                    let digits = &rest[..run(u8::is_ascii_digit)];
                    let grown = |n: i32, digit: &u8| {
                        n.saturating_mul(10).saturating_add(i32::from(digit - b'0'))
                    };
                    // Data frames save a whole number as 2.0.
                    let point = match rest[digits.len()..] {
                        [b'.', b'0']
                        | [b'.', b'0', b',' | b';' | b'\t' | b'\r' | b'\n' | b']' | b'}', ..] => 2,
                        _ => 0,
                    };
                    (digits.len() + point, Some(Token::Number(digits.iter().fold(0, grown))))
                }
                [b'A'..=b'Z' | b'a'..=b'z', ..] => {
                    let (length, token) = self.word(run(u8::is_ascii_alphabetic));
                    (length, Some(token))
                }
                [b'\r', b'\n', ..] => (2, Some(Token::Newline)),
                [b'\n' | b'\r', ..] => (1, Some(Token::Newline)),
                [b'[', b'/' | b'T', ..] => marker(rest).unwrap_or((1, Some(Token::Open(b'[')))),
                [open @ (b'[' | b'(' | b'{'), ..] => (1, Some(Token::Open(*open))),
                [b']' | b')' | b'}', ..] => (1, Some(Token::Close)),
                [mark @ (b',' | b';' | b'|'), ..] => (1, Some(Token::Separator(*mark))),
                [b'-', b'-', b'>', ..] | [b'=', b'=', b'>', ..] => (3, Some(Token::Arrow)),
                [b'-' | b'=', b'>', ..] => (2, Some(Token::Arrow)),
                [b'>', ..] => (1, Some(Token::Arrow)),
                [b':' | b'=', ..] => (1, Some(Token::Colon)),
                [b'.', b'.', b'.', ..] => (run(|&b| b == b'.'), Some(Token::Ellipsis)),
                [b'.' | b'!', ..] => (1, Some(Token::Stop)),
                [b'-', ..] => (1, Some(Token::Dash)),
                [b'#', ..] => (1, Some(Token::Hash)),
                [b'/', b'/', ..] => (2, Some(Token::Comment)),
                [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => (3, Some(Token::Fence)),
                [b'<', ..] => marker(rest).unwrap_or_else(|| tag(rest)),
                // These enclose inline mathematics.
                [b'\\', b'(' | b')', ..] => (2, None),
                // An escaped line end, in an answer that was pasted from JSON.
                [b'\\', b'n', b'A'..=b'Z' | b'0'..=b'9' | b'[' | b' ', ..] => {
                    (2, Some(Token::Separator(b';')))
                }
                [b'*' | b'_' | b'`' | b'"' | b'\'' | b'$' | b'\\' | b'+' | b'&', ..] => (1, None),
                [0..0x80, ..] => (1, Some(Token::Symbol)),
                _ => symbol(rest),
            };
            self.at += length;
            if let Some(token) = token {
                return token;
            }
        }
    }

    fn word(&self, length: usize) -> (usize, Token) {
        let (word, after) = self.rest().split_at(length);
        let mut lower = [0; 14];
        let Some(lower) = lower.get_mut(..length) else {
            return (length, Token::Word(Word::Other));
        };
        lower.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_lowercase());
        let numbered = after.first().is_some_and(u8::is_ascii_digit);
        let word = match &*lower {
            b"d" if numbered => Word::Disc,
            b"p" | b"t" if numbered => Word::Peg,
            &[letter] => return (1, Token::Letter((letter - b'a').into())),
            &[high, low]
                if self.long_names && word.iter().all(u8::is_ascii_uppercase) && high < b'j' =>
            {
                return (2, Token::Letter(26 * u16::from(high - b'a' + 1) + u16::from(low - b'a')));
            }
            [b'p', b'e', b'g', letter] | [b'r', b'o', b'd', letter] if *letter != b's' => {
                return (3, Token::Word(Word::Peg));
            }
            b"rightarrow" | b"longrightarrow" | b"mapsto" => return (length, Token::Arrow),
            b"etc" => return (length, Token::Ellipsis),
            [.., b'n'] if after.starts_with(b"'t") || after.starts_with("’t".as_bytes()) => {
                Word::Not
            }
            lower => meaning(lower),
        };
        (length, Token::Word(word))
    }
}

fn meaning(word: &[u8]) -> Word {
    match word {
        b"move" | b"moved" | b"moving" | b"take" | b"put" | b"place" | b"transfer" | b"shift" => {
            Word::Move
        }
        b"disk" | b"disc" | b"ring" | b"plate" => Word::Disc,
        b"peg" | b"rod" | b"tower" | b"pole" | b"post" | b"stack" | b"pillar" | b"column"
        | b"needle" | b"stick" | b"source" | b"src" | b"destination" | b"dest" | b"dst"
        | b"target" | b"auxiliary" | b"aux" | b"spare" | b"helper" => Word::Peg,
        b"from" => Word::From,
        b"to" | b"onto" | b"into" => Word::To,
        b"step" | b"turn" => Word::Step,
        b"left" => Word::Side(0),
        b"middle" | b"centre" | b"center" => Word::Side(1),
        b"right" => Word::Side(2),
        b"the" | b"top" | b"topmost" | b"one" | b"small" | b"smallest" | b"medium" | b"large"
        | b"largest" | b"first" | b"then" | b"next" | b"now" | b"finally" | b"lastly" | b"and"
        | b"we" | b"back" | b"number" | b"text" | b"boxed" | b"item" | b"smaller" | b"larger"
        | b"big" | b"bigger" | b"biggest" | b"directly" | b"straight" => Word::Filler,
        b"moves" | b"solution" | b"sequence" | b"list" | b"plan" | b"steps" | b"output"
        | b"draft" | b"attempt" | b"action" => Word::List,
        b"final" => Word::Final,
        b"answer" | b"corrected" | b"correction" | b"revised" | b"redo" | b"restart" => Word::Redo,
        b"mistake" | b"wrong" => Word::Wrong,
        b"example" | b"instance" | b"common" | b"typical" | b"avoid" | b"means" | b"suppose"
        | b"if" | b"would" | b"could" => Word::Example,
        b"not" | b"cannot" | b"never" | b"impossible" | b"unable" => Word::Not,
        b"state" | b"position" | b"configuration" | b"empty" | b"pegs" | b"current" | b"phase"
        | b"stage" | b"check" => Word::State,
        b"def" | b"function" | b"fn" | b"func" | b"void" | b"static" | b"public" => Word::Define,
        _ => Word::Other,
    }
}

/// The ways other than tags in which models set their reasoning apart.
fn marker(text: &[u8]) -> Option<(usize, Option<Token>)> {
    const MARKERS: [(&str, Token); 4] = [
        ("[THINK]", Token::ThinkingBegins),
        ("[/THINK]", Token::AnswerBegins),
        ("<|channel|>analysis<|message|>", Token::ThinkingBegins),
        ("<|channel|>final<|message|>", Token::AnswerBegins),
    ];
    let (marker, token) = MARKERS.iter().find(|(marker, _)| text.starts_with(marker.as_bytes()))?;
    Some((marker.len(), Some(*token)))
}

fn tag(text: &[u8]) -> (usize, Option<Token>) {
    let is_name = |name: &[u8]| name.iter().all(|b| b.is_ascii_alphabetic() || b"/_ ".contains(b));
    let end = text.iter().take(18).position(|&b| b == b'>').filter(|&end| is_name(&text[1..end]));
    let Some(end) = end else { return (1, Some(Token::Symbol)) };
    let after = &text[end + 1..];
    let token = match &text[1..end].to_ascii_lowercase()[..] {
        // "I used <answer> tags" only speaks of it.
        _ if after.strip_prefix(b"`").unwrap_or(after).starts_with(b" tag") => None,
        b"think" | b"thinking" | b"reasoning" => Some(Token::ThinkingBegins),
        b"answer" | b"final_answer" | b"solution" | b"/think" | b"/thinking" | b"/reasoning" => {
            Some(Token::AnswerBegins)
        }
        b"/answer" | b"/final_answer" | b"/solution" => Some(Token::AnswerEnds),
        b"br" | b"br/" | b"br /" | b"/li" | b"/p" => Some(Token::Separator(b';')),
        _ => None,
    };
    (end + 1, token)
}

fn symbol(text: &[u8]) -> (usize, Option<Token>) {
    let known = SYMBOLS.iter().find_map(|(spellings, token)| {
        let spelling = spellings.iter().find(|spelling| text.starts_with(spelling.as_bytes()))?;
        Some((spelling.len(), *token))
    });
    let continuation = text[1..].iter().take(3).take_while(|&&b| b & 0xc0 == 0x80).count();
    known.or_else(|| full_width(text)).unwrap_or((1 + continuation, Some(Token::Symbol)))
}

/// A token in the full-width forms of ASCII, U+FF01 to U+FF5E, which take three bytes each.
#[cold]
fn full_width(text: &[u8]) -> Option<(usize, Option<Token>)> {
    let narrow = |wide: &[u8]| match *wide {
        [0xef, 0xbc, last @ 0x81..=0xbf] => Some(last - 0x60),
        [0xef, 0xbd, last @ 0x80..=0x9e] => Some(last - 0x20),
        _ => None,
    };
    let ascii: Vec<u8> = text.chunks(3).take(16).map_while(narrow).collect();
    let mut cursor = Cursor::new(&ascii);
    let token = Some(cursor.next()).filter(|&token| token != Token::End);
    (cursor.at > 0).then_some((3 * cursor.at, token))
}
