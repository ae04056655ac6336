//! The layouts of what a viewer is told.

use zappy_protocol::drone::Reply;
use zappy_protocol::{IdStyle, read_event};

use super::{Flaws, TO_VIEWERS};
use crate::verdict::Answer;

/// `#n` and `#e` are ids, `#p` is an id or -1, `#n...` is one id or more, `R` is any one word,
/// `NAME` and `TEXT` run to the end of the line, and the rest are numbers from 0.
const LAYOUTS: [&str; 24] = [
    "msz X Y",
    "bct X Y q0 q1 q2 q3 q4 q5 q6",
    "tna NAME",
    "pnw #n X Y O L NAME",
    "ppo #n X Y O",
    "plv #n L",
    "pin #n X Y q0 q1 q2 q3 q4 q5 q6",
    "pex #n",
    "pbc #n TEXT",
    "pic X Y L #n...",
    "pie X Y R",
    "pfk #n",
    "enw #e #p X Y",
    "ebo #e",
    "edi #e",
    "pdr #n i",
    "pgt #n i",
    "pdi #n",
    "sgt T",
    "sst T",
    "seg NAME",
    "smg TEXT",
    "suc",
    "sbp",
];
/// A line is searched for a second message in this many of its last bytes.
const MAX_GLUED_BYTES: usize = 2048;

impl Flaws {
    /// Gives the messages on a line, each in its right form where it can be understood.
    pub fn read_events(&self, mut line: Answer) -> Vec<Answer> {
        self.clean(TO_VIEWERS, &mut line);
        let (mut rest, mut messages) = (line.text.as_str(), Vec::new());
        while let Some(start) = find_glued(rest) {
            messages.push(&rest[start..]);
            rest = rest[..start].trim_end();
            self.note(TO_VIEWERS, topic(rest), &line, "a newline at the end of every message");
        }
        messages.extend(Some(rest).filter(|rest| !rest.is_empty()));
        let read = |text: &&str| Answer { text: self.mend(text, &line), ..line.clone() };
        messages.iter().rev().map(read).collect()
    }

    fn mend(&self, text: &str, line: &Answer) -> String {
        if fits(text) {
            return text.into();
        }
        if let Some(layout) = layout(&text.to_lowercase()) {
            self.note(TO_VIEWERS, &layout[..3], line, &layout.replace("#p", "#n"));
        } else if Reply::read(text.as_bytes()).is_some() {
            self.note(TO_VIEWERS, "stray", line, "no line that is meant for a drone");
        }
        // Any other keyword is the server's own addition, which viewers ignore.
        let ids = if text.contains('#') { IdStyle::Hash } else { IdStyle::Bare };
        read_event(text.as_bytes()).event.map_or(text.into(), |event| event.line(ids).to_string())
    }
}

fn layout(text: &str) -> Option<&'static str> {
    LAYOUTS.into_iter().find(|layout| text.starts_with(&layout[..3]))
}

fn topic(text: &str) -> &'static str {
    layout(text).map_or("stray", |layout| &layout[..3])
}

fn fits(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_id = |word: &str| word.strip_prefix('#').unwrap_or(word).parse::<u32>().is_ok();
    let Some(layout) = layout(text) else { return false };
    let mut words = text.split_ascii_whitespace();
    for (index, field) in layout.split(' ').enumerate() {
        let is_right = match (field, words.next()) {
            ("TEXT", _) | ("NAME", Some(_)) => return true,
            (_, None) => false,
            (_, Some(word)) if index == 0 => word == field,
            ("#n...", Some(word)) => is_id(word) && words.all(is_id),
            ("#n" | "#e", Some(word)) => is_id(word),
            ("#p", Some(word)) => is_id(word) || matches!(word, "-1" | "#-1"),
            ("R", _) => true,
            (_, Some(word)) => is_number(word),
        };
        if !is_right {
            return false;
        }
    }
    words.next().is_none()
}

/// Where a whole last message starts, on a line that lacks the newline before it. Our drones
/// broadcast nothing like a message, but the server's own text might hold one.
fn find_glued(text: &str) -> Option<usize> {
    let has_free_text = ["pbc", "tna", "pnw", "seg"].contains(&topic(text));
    if layout(text).is_none() || topic(text) == "smg" || fits(text) && !has_free_text {
        return None;
    }
    let mut starts = (text.len().saturating_sub(MAX_GLUED_BYTES).max(3)..text.len()).rev();
    starts.find(|start| {
        let message = text.get(*start..).filter(|message| fits(message));
        message.is_some_and(|message| !has_free_text || message.contains(' '))
    })
}
