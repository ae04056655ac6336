//! What came of an author's last save, over whatever else is on the screen.

use karakale_content::{Report, Severity};
use karakale_render::{Canvas, Rect, Rgba, TextStyle};
use tilecast_core::vec2;

use crate::theme::{ASH, BLOOD, BONE, EMBER, FROST, MOSS, Theme};

/// The most problems that are spelt out.
const LISTED: usize = 3;
/// Of one message or hint, in characters. The terminal has the rest.
const LONGEST: usize = 160;
/// Of a file's path, in characters. Its end says the most.
const LONGEST_PATH: usize = 48;
const WIDTH: f32 = 620.0;
const MARGIN: f32 = 14.0;

#[derive(Default)]
pub struct ReloadReport {
    heading: String,
    severity: Option<Severity>,
    lines: Vec<(Rgba, String)>,
    seconds_left: f32,
}

impl ReloadReport {
    /// Errors stay up until the next report.
    pub fn of(report: &Report) -> Self {
        let severity = report.problems.iter().map(|problem| problem.severity).min();
        let count = severity.map_or(0, |severity| report.count(severity));
        let plural = if count == 1 { "" } else { "s" };
        let (heading, seconds_left) = match severity {
            None => ("Reloaded".to_owned(), 2.0),
            Some(Severity::Warning) => (format!("Reloaded, with {count} warning{plural}"), 10.0),
            Some(Severity::Error) => {
                (format!("{count} error{plural}. Showing the last good version"), f32::INFINITY)
            }
        };
        let mut lines = Vec::new();
        let worst = report.problems.iter().filter(|problem| Some(problem.severity) == severity);
        for problem in worst.take(LISTED) {
            let mut place = ending(&problem.file);
            if problem.line > 0 {
                place += &format!(", line {}, column {}", problem.line, problem.column);
            }
            lines.extend([(FROST, place), (BONE, beginning(&problem.message))]);
            lines.extend(problem.help.as_deref().map(|help| (ASH, beginning(help))));
        }
        if count > LISTED {
            lines.push((FROST, format!("and {} more, in the terminal", count - LISTED)));
        }
        Self { heading, severity, lines, seconds_left }
    }

    /// The lines on show.
    pub fn text(&self) -> impl Iterator<Item = &str> {
        let lines = std::iter::once(&self.heading).chain(self.lines.iter().map(|(_, line)| line));
        lines.map(String::as_str).filter(|_| self.seconds_left > 0.0)
    }

    pub fn age(&mut self, seconds: f32) {
        self.seconds_left -= seconds;
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.seconds_left <= 0.0 {
            return;
        }
        let theme = Theme::of(canvas);
        let color = match self.severity {
            None => MOSS,
            Some(Severity::Warning) => EMBER,
            Some(Severity::Error) => BLOOD,
        };
        let heading = theme.plain(20.0).colored(color);
        let width = match self.severity {
            None => canvas.text_width(heading, &self.heading) + 2.0,
            Some(_) => WIDTH * theme.unit,
        };
        let body = self.lines.iter().map(|(color, line)| (theme.plain(16.0).colored(*color), line));
        let paragraphs = std::iter::once((heading, &self.heading)).chain(body);
        let gap = |style: TextStyle| if style.color == FROST { 8.0 * theme.unit } else { 0.0 };
        let height = |(style, text): (TextStyle, &String)| {
            gap(style) + canvas.wrap(style, width, text, |_, _, _| {}) as f32 * style.line_height()
        };
        let margin = theme.by(MARGIN, MARGIN);
        let size = vec2(width, paragraphs.clone().map(height).sum()) + 2.0 * margin;
        let panel: Rect = theme.area.shrunk(margin.x).place(size, 0.5, 0.0);
        theme.panel(canvas, panel, 0.96);

        let mut pen = panel.min + margin;
        for (style, text) in paragraphs {
            pen.y += gap(style);
            canvas.wrap(style, width, text, |canvas, _, line| {
                canvas.text(pen + vec2(0.0, style.line_height() / 2.0), style, line);
                pen.y += style.line_height();
            });
        }
    }
}

fn beginning(text: &str) -> String {
    let cut = text.char_indices().nth(LONGEST);
    cut.map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

fn ending(path: &str) -> String {
    let cut = path.char_indices().nth_back(LONGEST_PATH);
    cut.map_or(path.to_owned(), |(start, _)| format!("...{}", &path[start..]))
}
