//! Reading a server's line in any known dialect.

use crate::fields::{Fields, is_blank, starts_message};
use crate::rules::MAX_LEVEL;
use crate::{Deviation, Deviations, Event, Facing, Keyword, MAX_LINE_BYTES, Resource, Size};

/// What could be made of a line.
#[derive(Debug, PartialEq)]
pub struct Reading<'a> {
    pub event: Option<Event<'a>>,
    pub deviations: Deviations,
    /// A further message that was on the same line, to be read in its turn.
    pub glued: Option<&'a [u8]>,
}

/// Reads one line, given without its LF. Any bytes are welcome.
pub fn read_event(line: &[u8]) -> Reading<'_> {
    let mut fields = Fields::new(line);
    let event = if line.len() > MAX_LINE_BYTES {
        fields.deviations.add(Deviation::LineTooLong);
        None
    } else {
        trim(&mut fields);
        message(&mut fields)
    };
    Reading { event, deviations: fields.deviations, glued: fields.glued }
}

fn trim(fields: &mut Fields) {
    while let [0, rest @ ..] | [rest @ .., 0] = fields.rest {
        fields.deviations.add(Deviation::NulByte);
        fields.rest = rest;
    }
    while let [rest @ .., b'\r'] = fields.rest {
        fields.deviations.add(Deviation::CarriageReturn);
        fields.rest = rest;
    }
    let indented = fields.rest.first().is_some_and(|byte| is_blank(*byte));
    fields.deviations.add_if(indented, Deviation::StrayBlank);
}

fn message<'a>(fields: &mut Fields<'a>) -> Option<Event<'a>> {
    let word = fields.word();
    let keyword = Keyword::from_word(word).or_else(|| {
        let lower = <[u8; 3]>::try_from(word).ok()?.map(|byte| byte.to_ascii_lowercase());
        Keyword::from_word(&lower).inspect(|_| fields.deviations.add(Deviation::UpperCase))
    });
    let Some(keyword) = keyword else { return outside_the_protocol(word, fields) };
    let arguments = fields.rest;
    let event = arguments_of(keyword, fields);
    if event.is_some() {
        fields.finish();
    } else if !fields.deviations.contains(Deviation::ImpossibleId) {
        fields.deviations.add(Deviation::Malformed(keyword));
        fields.deviations.add_if(arguments.contains(&0), Deviation::NulByte);
    }
    event
}

/// The greeting, and the extra keywords that are worth understanding.
fn outside_the_protocol<'a>(word: &[u8], fields: &mut Fields<'a>) -> Option<Event<'a>> {
    if word.eq_ignore_ascii_case(b"WELCOME") || word.eq_ignore_ascii_case(b"BIENVENUE") {
        fields.deviations.add_if(word != b"WELCOME", Deviation::UnknownOrEmpty);
        fields.finish();
        return Some(Event::Welcome);
    }
    fields.deviations.add(Deviation::UnknownOrEmpty);
    fields.deviations.add_if(word.contains(&0) || fields.rest.contains(&0), Deviation::NulByte);
    match word {
        b"eht" => Some(Event::EggMatured { egg: fields.id()? }),
        b"sdp" => Some(Event::BadParameter),
        b"sse" => {
            let (egg, _team) = (fields.id()?, fields.word());
            Some(Event::EggLaid { egg, parent: None, place: fields.place()? })
        }
        _ => None,
    }
}

fn arguments_of<'a>(keyword: Keyword, fields: &mut Fields<'a>) -> Option<Event<'a>> {
    Some(match keyword {
        Keyword::Msz => {
            Event::MapSize(Size { width: fields.positive()?, height: fields.positive()? })
        }
        Keyword::Bct => Event::Tile { place: fields.place()?, stock: fields.stock()? },
        Keyword::Tna => Event::Team(fields.name()?),
        Keyword::Pnw => birth(fields)?,
        Keyword::Ppo => Event::Position {
            player: fields.id()?,
            place: fields.place()?,
            facing: fields.number().and_then(|number| facing(number, fields))?,
        },
        Keyword::Plv => {
            Event::Level { player: fields.id()?, level: fields.number().filter(is_level)? }
        }
        Keyword::Pin => inventory(fields)?,
        Keyword::Pex => Event::Ejected { player: fields.id()? },
        Keyword::Pbc => broadcast(fields)?,
        Keyword::Pic => ritual(fields)?,
        Keyword::Pie => Event::RitualEnded { place: fields.place()?, success: outcome(fields)? },
        Keyword::Pfk => Event::Laying { player: fields.id()? },
        Keyword::Enw => Event::EggLaid {
            egg: fields.id()?,
            parent: Some(fields.raw_id()?)
                .filter(|id| *id != -1)
                .and_then(|id| fields.possible(id)),
            place: fields.place()?,
        },
        Keyword::Ebo => Event::EggHatched { egg: fields.id()? },
        Keyword::Edi => Event::EggDestroyed { egg: fields.id()? },
        Keyword::Pdr => Event::Dropped { player: fields.id()?, resource: resource(fields)? },
        Keyword::Pgt => Event::Took { player: fields.id()?, resource: resource(fields)? },
        Keyword::Pdi => Event::Died { player: fields.id()? },
        Keyword::Sgt => Event::Frequency(fields.positive()?),
        Keyword::Sst => Event::FrequencySet(fields.positive()?),
        Keyword::Seg => Event::Victory(fields.name()?),
        Keyword::Smg => server_message(fields.text()),
        Keyword::Suc => Event::UnknownRequest,
        Keyword::Sbp => Event::BadParameter,
    })
}

fn is_level(level: &u8) -> bool {
    (1..=MAX_LEVEL).contains(level)
}

fn facing(number: u8, fields: &mut Fields) -> Option<Facing> {
    fields.deviations.add_if(number == 0, Deviation::Orientation0);
    (number <= 4).then_some(Facing(number))
}

fn resource(fields: &mut Fields) -> Option<Resource> {
    Resource::ALL.get(fields.number::<usize>()?).copied()
}

/// A player with a missing or senseless orientation or level is still a player.
fn birth<'a>(fields: &mut Fields<'a>) -> Option<Event<'a>> {
    let (player, place, first) = (fields.id()?, fields.place()?, fields.integer()?);
    let mut ahead = Fields::new(fields.rest);
    let (facing, level) = if ahead.integer().is_some() && ahead.peek().is_some() {
        (first.try_into().ok().and_then(|number| facing(number, fields)), fields.integer()?)
    } else {
        (None, first)
    };
    let level = level.try_into().ok().filter(is_level);
    let irregular = facing.is_none() || level.is_none();
    fields.deviations.add_if(irregular, Deviation::Malformed(Keyword::Pnw));
    let (facing, level) = (facing.unwrap_or(Facing(1)), level.unwrap_or(1));
    Some(Event::Born { player, place, facing, level, team: fields.name()? })
}

fn inventory<'a>(fields: &mut Fields<'a>) -> Option<Event<'a>> {
    let player = fields.id()?;
    let (arguments, deviations) = (fields.rest, fields.deviations);
    if let Some((place, stock)) = fields.place().and_then(|place| Some((place, fields.stock()?))) {
        return Some(Event::Inventory { player, place, stock });
    }
    *fields = Fields { deviations, ..Fields::new(arguments) };
    let stock = fields.stock().filter(|_| fields.peek().is_none())?;
    fields.deviations.add(Deviation::Malformed(Keyword::Pin));
    Some(Event::UnplacedInventory { player, stock })
}

/// Players choose the text, so a message found at its end is reported but never obeyed.
fn broadcast<'a>(fields: &mut Fields<'a>) -> Option<Event<'a>> {
    const LONGEST_GLUED: usize = 48;
    let (player, text) = (fields.id()?, fields.text());
    let is_message = |tail: &[u8]| {
        let (word, rest) = tail.split_at(3);
        let mut tail = Fields::new(rest);
        let keyword = Keyword::from_word(word).filter(|keyword| *keyword != Keyword::Pbc);
        let event = keyword.and_then(|keyword| arguments_of(keyword, &mut tail));
        event.is_some() && tail.rest.is_empty()
    };
    // With a space before it, it is more likely a player talking about the protocol.
    let glued = text.last().is_some_and(u8::is_ascii_digit)
        && (text.len().saturating_sub(LONGEST_GLUED).max(1)..text.len()).any(|at| {
            !is_blank(text[at - 1]) && starts_message(&text[at..]) && is_message(&text[at..])
        });
    fields.deviations.add_if(glued, Deviation::GluedLines);
    Some(Event::Broadcast { player, text: String::from_utf8_lossy(text) })
}

fn ritual<'a>(fields: &mut Fields<'a>) -> Option<Event<'a>> {
    let (place, level) = (fields.place()?, fields.number()?);
    let mut players = Vec::new();
    let mut joined = fields.rest.starts_with(b"#");
    while fields.peek().is_some_and(|next| matches!(next, b'#' | b'-' | b'0'..=b'9')) {
        let id = fields.raw_id()?;
        players.extend(fields.possible(id));
        joined |= fields.rest.starts_with(b"#");
    }
    let irregular = joined || players.is_empty() || !is_level(&level);
    fields.deviations.add_if(irregular, Deviation::Malformed(Keyword::Pic));
    Some(if players.is_empty() {
        // One server ends its rituals this way.
        Event::RitualEnded { place, success: level > 0 }
    } else {
        Event::RitualBegan { place, level, players }
    })
}

fn outcome(fields: &mut Fields) -> Option<bool> {
    let (success, regular) = if fields.peek()?.is_ascii_digit() {
        fields.integer().map(|result| (result > 0, result <= 1))?
    } else {
        match fields.text().trim_ascii().to_ascii_lowercase().as_slice() {
            b"ko" => (false, false),
            text if text == b"ok" || text.starts_with(b"current level") => (true, false),
            _ => return None,
        }
    };
    fields.deviations.add_if(!regular, Deviation::Malformed(Keyword::Pie));
    Some(success)
}

/// One server announces its starting eggs as `smg eni e X Y`.
fn server_message(text: &[u8]) -> Event<'_> {
    let egg = text.strip_prefix(b"eni ").map(Fields::new).and_then(|mut fields| {
        Some(Event::EggLaid { egg: fields.id()?, parent: None, place: fields.place()? })
    });
    egg.unwrap_or_else(|| Event::Message(String::from_utf8_lossy(text)))
}
