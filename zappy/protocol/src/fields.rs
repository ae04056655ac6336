//! Reading a line's fields one by one, noting what is irregular about them.

use std::borrow::Cow;

use crate::{Deviation, Deviations, Id, Keyword, Place, Stock};

pub(crate) struct Fields<'a> {
    pub rest: &'a [u8],
    pub deviations: Deviations,
    /// A second message, found where this one should have ended.
    pub glued: Option<&'a [u8]>,
}

pub(crate) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Whether `bytes` look like the start of a message.
pub(crate) fn starts_message(bytes: &[u8]) -> bool {
    bytes.get(..3).and_then(Keyword::from_word).is_some()
        && bytes.get(3).is_none_or(|byte| is_blank(*byte))
}

impl<'a> Fields<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line, deviations: Deviations::default(), glued: None }
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().position(|byte| !test(*byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take(&mut self, wanted: u8) -> bool {
        let found = self.rest.first() == Some(&wanted);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// Moves to the next field, and returns its first byte.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        match self.rest {
            [b' ', rest @ ..] if rest.first().is_some_and(|next| !is_blank(*next)) => {
                self.rest = rest
            }
            [first, ..] if is_blank(*first) => self.skip_stray_blanks(),
            _ => {}
        }
        self.rest.first().copied()
    }

    #[cold]
    fn skip_stray_blanks(&mut self) {
        self.take_while(is_blank);
        self.deviations.add(Deviation::StrayBlank);
    }

    pub fn word(&mut self) -> &'a [u8] {
        self.peek();
        self.take_while(|byte| !is_blank(byte))
    }

    fn digits(&mut self) -> Option<i64> {
        let mut value: Option<i64> = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            let tens = value.unwrap_or(0).saturating_mul(10);
            (value, self.rest) = (Some(tens.saturating_add((digit - b'0').into())), rest);
        }
        value
    }

    /// A whole number, which stops growing at the ends of its range.
    pub fn integer(&mut self) -> Option<i64> {
        self.peek()?;
        let negative = self.take(b'-');
        let value = self.digits()?;
        if self.rest.first().is_some_and(|next| !is_blank(*next) && *next != b'#') {
            self.cut_glued().then_some(())?;
        }
        Some(if negative { -value } else { value })
    }

    pub fn number<T: TryFrom<i64>>(&mut self) -> Option<T> {
        self.integer()?.try_into().ok()
    }

    pub fn positive(&mut self) -> Option<u32> {
        self.number().filter(|number| *number > 0)
    }

    /// An id as written, possible or not.
    pub fn raw_id(&mut self) -> Option<i64> {
        self.peek()?;
        let hash = self.take(b'#');
        let id = self.integer()?;
        self.deviations.add_if(!hash, Deviation::NoHash);
        Some(id)
    }

    pub fn possible(&mut self, id: i64) -> Option<Id> {
        let possible = (0..i64::MAX).contains(&id);
        self.deviations.add_if(!possible, Deviation::ImpossibleId);
        possible.then_some(id as Id)
    }

    pub fn id(&mut self) -> Option<Id> {
        self.raw_id().and_then(|id| self.possible(id))
    }

    pub fn place(&mut self) -> Option<Place> {
        Some(Place { x: self.number()?, y: self.number()? })
    }

    pub fn stock(&mut self) -> Option<Stock> {
        let mut stock = Stock::default();
        for amount in &mut stock.0 {
            let written = self.integer()?;
            self.deviations.add_if(written < 0, Deviation::NegativeAmount);
            *amount = written.max(0).try_into().ok()?;
        }
        Some(stock)
    }

    /// The rest of the line after one blank, untouched.
    pub fn text(&mut self) -> &'a [u8] {
        self.take(b' ');
        std::mem::take(&mut self.rest)
    }

    /// The rest of the line without blanks around it.
    pub fn name(&mut self) -> Option<Cow<'a, str>> {
        self.peek()?;
        let written = std::mem::take(&mut self.rest);
        let name = written.trim_ascii_end();
        self.deviations.add_if(name.len() < written.len(), Deviation::StrayBlank);
        (!name.is_empty()).then(|| String::from_utf8_lossy(name))
    }

    /// Notes whatever follows the last field.
    pub fn finish(&mut self) {
        if self.peek().is_some() && !self.cut_glued() {
            self.deviations.add(Deviation::ExtraFields);
        }
    }

    fn cut_glued(&mut self) -> bool {
        let glued = starts_message(self.rest);
        if glued {
            self.glued = Some(std::mem::take(&mut self.rest));
            self.deviations.add(Deviation::GluedLines);
        }
        glued
    }
}
