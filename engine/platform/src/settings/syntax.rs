//! Parsing that a mistyped line does not stop.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::CstRootNode;
use jsonc_parser::errors::ParseError;

/// A file with more mistyped lines than this is not read at all.
const MAX_BAD_LINES: usize = 8;
/// A parser notices a mistake on its line, or on one of this many after it.
const LINES_TO_NOTICE: usize = 3;

fn parse_lines(lines: &[String]) -> Result<CstRootNode, ParseError> {
    CstRootNode::parse(&lines.concat(), &ParseOptions::default())
}

/// Turns each line that is not JSON into a comment, and adds it to `mistakes`. So such a line is
/// still there when the tree is written back.
///
/// # Errors
/// If that does not leave a JSON object. A file with nothing in it is no error.
pub fn parse(text: &str, mistakes: &mut Vec<String>) -> Result<CstRootNode, String> {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let first_error = match parse_lines(&lines) {
        Ok(tree) if tree.value().is_none() || tree.object_value().is_some() => return Ok(tree),
        Ok(_) => return Err("it is not a JSON object, in { and }".to_owned()),
        Err(error) => error,
    };
    let (mut noticed_on, mut bad_lines) = (first_error.line_display(), Vec::new());
    while bad_lines.len() < MAX_BAD_LINES {
        // The culprit is the line without which the parser gets furthest.
        let suspects = noticed_on.saturating_sub(1 + LINES_TO_NOTICE)..noticed_on.min(lines.len());
        let trials = suspects.map(|index| {
            let mut without = lines.clone();
            without[index].insert_str(0, "// ");
            (parse_lines(&without), without, index + 1)
        });
        let best = trials.max_by_key(|(outcome, ..)| {
            outcome.as_ref().map_or_else(ParseError::line_display, |_| usize::MAX)
        });
        let Some((outcome, without, number)) = best else { break };
        lines = without;
        bad_lines.push(number);
        match outcome {
            Ok(tree) if tree.object_value().is_some() => {
                mistakes.extend(bad_lines.iter().map(|it| format!("line {it} is not JSON")));
                return Ok(tree);
            }
            Ok(_) => break,
            Err(error) => noticed_on = error.line_display(),
        }
    }
    Err(format!("it is not JSON: {}", first_error.to_string().to_lowercase()))
}
