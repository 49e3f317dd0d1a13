//! What lies between the moves: prose, comments, fences, programs, dots and the brackets of a block.
//!
//! None of it is a move, but it tells whether the next move begins a list, goes on with one, or is
//! only mentioned.

use super::{COLON, CUE_LINES, HEADING, Lead, Line, STEP, Scanner};
use crate::grade::read::lexer::{Cursor, Token, Word};
use crate::grade::read::phrase;
use crate::grade::written::{Gap, Syntax, Written};

impl Scanner<'_> {
    fn mark(&mut self, syntax: Syntax) {
        let is_news = self.found.last().is_some_and(|last| last.syntax != syntax);
        if is_news && self.gap < Gap::Block {
            self.found.push(Written { line: self.line_number, ..Written::without_pegs(syntax) });
        }
    }

    /// Marks all moves so far as a draft.
    pub(super) fn withdraw(&mut self, syntax: Syntax) {
        if self.any_move && self.found.last().is_none_or(|last| last.syntax != syntax) {
            let mark = Written::without_pegs(syntax);
            self.found.push(Written { line: self.line_number, gap: Gap::Block, ..mark });
        }
    }

    /// Ends a run of moves, and with it any block that is still open.
    pub(super) fn interrupt(&mut self, gap: Gap) {
        if self.depth > 0 || std::mem::take(&mut self.trailing_dots) {
            self.mark(Syntax::Ellipsis);
        }
        if self.depth > 0 {
            self.close_block();
        }
        self.gap = self.gap.max(gap);
    }

    fn close_block(&mut self) {
        self.mark(Syntax::Close);
        (self.depth, self.gap, self.in_example) = (0, self.gap.min(Gap::Prose), false);
    }

    /// Follows what a token that begins no move does to the line.
    pub(super) fn between_moves(
        &mut self,
        token: Token,
        cursor: &mut Cursor<'_>,
        touches_previous: bool,
    ) {
        let (is_first, listed) = (self.line.tokens == 0, self.line.lead == Lead::List);
        if matches!(token, Token::Separator(_) | Token::Stop | Token::Colon) {
            self.line.denies = false;
            self.line.illustrates &= token != Token::Stop;
        }
        if token == Token::Colon {
            self.line.names_list = matches!(self.previous, Token::Word(Word::List | Word::Redo))
                && (cursor.lexeme() == b"=" || self.line.tokens <= 2);
        }
        match token {
            Token::Hash
                if cursor.rest().starts_with(b"#")
                    || self.previous == Token::Hash && self.line.emphasis & HEADING != 0 =>
            {
                (self.line.emphasis, self.line.has_prose) =
                    (self.line.emphasis | HEADING, self.depth == 0);
                self.line.muted = self.depth > 0 || self.line.moves > 0;
            }
            Token::Hash if matches!(self.previous, Token::Word(Word::Move | Word::Step)) => {}
            Token::Separator(b';') if !is_first && self.line.syntax != Some(Syntax::Action) => {}
            Token::Hash | Token::Comment | Token::Separator(b';') => {
                if cursor.peek() == Token::Ellipsis {
                    self.mark(Syntax::Ellipsis);
                }
                if is_first && self.depth == 0 {
                    self.interrupt(Gap::Soft);
                }
                self.line.muted = true;
            }
            Token::Fence => {
                self.interrupt(Gap::Soft);
                // A word that fills the rest of the fence's line names the language.
                let mut ahead = *cursor;
                let has_name = cursor.rest().first().is_some_and(u8::is_ascii_lowercase);
                if has_name && (ahead.next(), ahead.peek()).1 == Token::Newline {
                    *cursor = ahead;
                }
            }
            Token::ThinkingBegins => self.is_thinking |= is_first && !self.any_move,
            Token::AnswerBegins => {
                self.interrupt(Gap::Cue);
                self.withdraw(Syntax::Answer);
                (self.in_example, self.is_thinking, self.table) = (false, false, None);
                self.line = Line { tokens: self.line.tokens, ..Line::default() };
            }
            Token::AnswerEnds => {
                self.interrupt(Gap::Soft);
                self.mark(Syntax::Close);
            }
            Token::Ellipsis
                if touches_previous && self.previous == Token::End && self.depth == 0 =>
            {
                self.trailing_dots = true;
            }
            Token::Ellipsis if (listed || self.depth > 0) && self.gap < Gap::Prose => {
                self.mark(Syntax::Ellipsis)
            }
            Token::Open(_) if (listed || self.depth > 0) && breaks_off(*cursor) => {
                self.mark(Syntax::Ellipsis);
                self.line.muted = true;
            }
            Token::Open(_) if self.depth > 0 && !self.opens_block(token) => {
                self.open_in_block(cursor)
            }
            Token::Open(_) if self.opens_block(token) => {
                self.interrupt(Gap::Block);
                self.in_example = self.line.illustrates;
                if self.line.names_list && !self.in_example && { *cursor }.next_in_brackets()
                    == Token::Close
                {
                    self.withdraw(Syntax::Empty);
                }
                (self.depth, self.block_syntax) = (1, None);
                self.line = Line { tokens: self.line.tokens, ..Line::default() };
            }
            Token::Open(b'(') if self.line.moves > 0 && cursor.peek() != Token::Ellipsis => {
                self.line.lead = Lead::Prose
            }
            Token::Open(b'[')
                if listed && self.line.moves == 0 && cursor.peek() == Token::Open(b'[') =>
            {
                self.gap = self.gap.max(Gap::Soft);
            }
            Token::Close if self.depth == 1 => {
                self.close_block();
                self.line = Line { tokens: self.line.tokens, ..Line::default() };
            }
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Number(number) if listed => {
                if is_first && !self.any_move && phrase::ends_phrase(cursor.peek()) {
                    self.declared = Some(number as u64).filter(|_| number < i32::MAX);
                }
                self.line.number.get_or_insert(number);
            }
            Token::Colon if self.line.has_list_word && self.line.moves == 0 => {
                self.line.lead = Lead::List
            }
            Token::Colon | Token::Stop if !listed => self.line.lead = Lead::Clause,
            Token::Word(Word::Step) => self.line.emphasis |= STEP,
            // The word "I".
            Token::Word(Word::Move | Word::Filler) | Token::Letter(8) => {}
            Token::Word(Word::Define) if listed && cursor.lexeme()[0].is_ascii_lowercase() => {
                self.interrupt(Gap::Prose);
                (self.in_function, self.saw_program, self.line.muted) = (true, true, true);
            }
            Token::Word(_) | Token::Letter(_) => {
                if is_first
                    && self.depth > 0
                    && matches!(token, Token::Word(Word::Other | Word::Example | Word::Not))
                {
                    self.interrupt(Gap::Prose);
                }
                let is_call = token == Token::Word(Word::Other) && cursor.rest().starts_with(b"(");
                (self.line.lead, self.saw_program) = (Lead::Prose, self.saw_program || is_call);
                self.overhear(token, cursor);
            }
            _ => {}
        }
    }

    /// Notes what a word says about the list to come.
    pub(super) fn overhear(&mut self, token: Token, cursor: &Cursor<'_>) {
        let Token::Word(word) = token else { return };
        let line = &mut self.line;
        let is_cue = match word {
            Word::Final => !matches!(
                cursor.peek(),
                Token::Word(Word::State | Word::Step | Word::Move | Word::Peg | Word::Disc)
            ),
            word => matches!(word, Word::Redo | Word::Wrong),
        };
        self.is_thinking &= !(word == Word::Final && is_cue);
        line.has_cue |= is_cue && line.moves == 0 && self.depth == 0;
        if !line.muted {
            line.has_list_word = is_cue
                || word == Word::List
                || line.has_list_word && !matches!(word, Word::State | Word::Peg);
            line.has_prose |= is_cue
                || matches!(
                    word,
                    Word::Other | Word::List | Word::Define | Word::Example | Word::Not
                );
            line.denies |= word == Word::Not;
            line.illustrates =
                word == Word::Example || line.illustrates && (!is_cue || word == Word::Wrong);
        }
    }

    fn opens_block(&self, token: Token) -> bool {
        token == Token::Open(b'[') && self.previous == Token::Colon && self.line.has_list_word
    }

    /// A bracket in a block that holds no move is a fault, if it closes soon and holds a number.
    fn open_in_block(&mut self, cursor: &mut Cursor<'_>) {
        let (mut ahead, mut has_number) = (*cursor, false);
        for _ in 0..16 {
            match ahead.next() {
                Token::Close if has_number => {
                    *cursor = ahead;
                    return self.push(Written::without_pegs(Syntax::Garbled));
                }
                Token::Number(_) => has_number = true,
                Token::Word(Word::Move | Word::Disc) | Token::Open(_) | Token::Arrow => break,
                token if phrase::ends_phrase(token) => break,
                _ => {}
            }
        }
        self.depth += 1;
    }

    pub(super) fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        if line.moves == 0 && self.depth == 0 {
            self.note_stray(&line);
            if line.has_prose {
                self.interrupt(Gap::Prose);
                self.in_example = line.illustrates && self.previous == Token::Colon;
                self.table = self.table.filter(|_| !line.has_cue);
            }
            self.cue_lines = if line.has_cue {
                CUE_LINES
            } else {
                self.cue_lines.saturating_sub(line.has_prose.into())
            };
        }
        if line.moves == 1 && self.previous == Token::Colon {
            self.last_emphasis |= COLON;
        }
        self.previous = Token::Newline;
    }
}

/// Whether the text ends inside the move whose bracket has just opened.
fn breaks_off(mut cursor: Cursor<'_>) -> bool {
    let is_inside =
        |token| matches!(token, Token::Number(_) | Token::Letter(_) | Token::Separator(_));
    (0..8).map(|_| cursor.next_in_brackets()).find(|&token| !is_inside(token)) == Some(Token::End)
}
