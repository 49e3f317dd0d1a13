//! Takes in a move that was found: whether it is listed or only mentioned, what gap comes before
//! it, and whether it merely says the last move again.

use super::{Lead, Scanner};
use crate::grade::written::{Gap, Place, Syntax, Written};

impl Scanner<'_> {
    pub(super) fn push(&mut self, mut written: Written) {
        let is_short_stack = written.syntax == Syntax::Pair && written.from.is_number();
        written.mentioned = match self.line.lead {
            Lead::List => false,
            Lead::Clause | Lead::Prose if is_short_stack => return,
            Lead::Clause => {
                !matches!(written.syntax, Syntax::Sentence | Syntax::Action | Syntax::Object)
            }
            Lead::Prose => true,
        } && self.depth == 0;
        // The cells of a broken row are not in the order of a bare one.
        let is_broken_row = self.table.is_some()
            && self.line.likeness.is_refused
            && matches!(written.syntax, Syntax::Row | Syntax::Bare);
        if written.mentioned && self.line.denies || is_broken_row {
            return;
        }
        if self.format.is_some_and(|format| !written.syntax.spells(format))
            && written.syntax != Syntax::Garbled
        {
            self.line.likeness.is_refused = true;
            return;
        }
        if self.depth > 0 {
            let first = *self.block_syntax.get_or_insert(written.syntax);
            if (first, written.syntax) == (Syntax::Triple, Syntax::Pair) {
                written = Written::without_pegs(Syntax::Garbled);
            }
        } else {
            // Outside a block, only a JSON object can be garbled.
            let syntax =
                if written.syntax == Syntax::Garbled { Syntax::Object } else { written.syntax };
            if *self.line.syntax.get_or_insert(syntax) != syntax {
                return;
            }
        }
        (written.line, written.number) = (self.line_number, self.line.number.unwrap_or(0));
        written.illustrates = self.line.illustrates || self.in_example;
        if self.line.moves == 0 {
            written.gap = self.gap_before_line();
            if !written.mentioned {
                self.review_strays(&written);
            }
        }
        let is_repeated = |last: &&Written| match (last.syntax, written.syntax) {
            (Syntax::State, _) | (_, Syntax::State) => {
                last.key() == written.key() && !last.syntax.is_mark()
            }
            _ => last.agrees_with(&written),
        };
        if let Some(last) = self.found.last().filter(is_repeated) {
            // The same move twice is always illegal, unless the first was its heading or its gloss.
            let is_heading = self.last_emphasis & !self.line.emphasis != 0;
            let is_gloss = last.syntax != written.syntax
                && last.disc.or(written.disc).is_some()
                && (written.gap < Gap::Prose || last.key() == written.key());
            if (is_heading || is_gloss)
                && written.gap < Gap::Cue
                && self.line.moves == 0
                && !written.mentioned
            {
                (written.gap, written.disc) = (last.gap, written.disc.or(last.disc));
                if written.from == Place::Unstated {
                    written.from = last.from;
                }
                self.found.pop();
            }
        }
        self.found.push(written);
        self.last_margin = self.line.margin;
        (self.line.moves, self.line.has_list_word) = (self.line.moves + 1, false);
        (self.any_move, self.trailing_dots, self.last_emphasis) = (true, false, self.line.emphasis);
        if self.line.moves == 3 && written.mentioned {
            // Three in a row make a list, whatever led up to them.
            self.found.iter_mut().rev().take(3).for_each(|written| written.mentioned = false);
            self.line.lead = Lead::List;
        }
    }

    fn gap_before_line(&mut self) -> Gap {
        let line = &mut self.line;
        let cue = std::mem::take(&mut self.cue_lines) > 0 || std::mem::take(&mut line.has_cue);
        let prose = if cue {
            Gap::Cue
        } else if line.has_prose {
            Gap::Prose
        } else {
            Gap::None
        };
        let gap = std::mem::replace(&mut self.gap, Gap::None).max(prose);
        let Some(number) = line.number else { return gap };
        match std::mem::replace(&mut self.last_number, number) {
            last if number - 1 == last && last > 0 && gap < Gap::Cue => Gap::None,
            last if number <= 1 && last > 1 => gap.max(Gap::Soft),
            _ => gap,
        }
    }
}
