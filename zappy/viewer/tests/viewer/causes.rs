//! What the card, the log and the scene say about why things happened.

use zappy_state::SECOND;
use zappy_viewer::controls::Action;
use zappy_viewer::scene::Subject;

use crate::watching::watching;

#[test]
fn a_failed_ritual_says_why_on_the_card_in_the_log_and_over_its_tile() {
    const CAUSE: &str = "#1 was pushed off the tile by #7";
    let mut gui = watching(
        "pnw #1 5 5 2 1 red|pnw #7 5 5 2 2 blue|bct 5 5 0 1 0 0 0 0 0|bct 6 5 0 1 0 0 0 0 0|\
         1: pic 5 5 1 #1|9: ppo #1 6 5 2|pex #7|301: pie 5 5 0|900: sgt 1",
    );
    gui.size = egui::vec2(1280.0, 720.0);
    gui.viewer.selected = Some(Subject::Player(1));
    gui.viewer.seek(20 * SECOND);
    assert!(gui.shows(&format!("About to fail: {CAUSE}")));
    gui.viewer.act(Action::NextMark);
    gui.click_on("Log");
    assert!(
        gui.shows(&format!("it failed: {CAUSE}")) && gui.shows(&format!("Ritual failed: {CAUSE}"))
    );
    assert!(gui.texts().iter().any(|(text, _)| text == CAUSE) && !gui.shows("all that it needs"));
}

#[test]
fn the_card_and_the_log_show_a_drones_conversation_at_the_moment_watched() {
    let mut gui = watching(
        "pnw #1 5 5 2 1 red|pnw #2 5 4 2 1 red|1: ! #1 sent: Take sibur|! #1 sent: Look|\
         3: pbc #2 hi|! #2 heard_by 1/3: hi|8: ! #1 ko not_on_tile Take sibur: there is no sibur|\
         15: ! #1 reply Look: [ player,,, ]|20: ! #1 death disconnected: it hung up|pdi #1",
    );
    gui.size = egui::vec2(1280.0, 720.0);
    gui.viewer.selected = Some(Subject::Player(1));
    for text in ["Died at 5, 5: it hung up", "Look: [ player,,, ]", "No command is pending"] {
        assert!(gui.shows(text), "{text}");
    }
    gui.viewer.seek(2 * SECOND);
    assert!(gui.shows("2 pending: Take sibur, Look") && !gui.shows("message") && !gui.shows("ko"));
    gui.viewer.seek(9 * SECOND);
    for text in ["Running: Look", "Take sibur: ko", "there is no sibur", "#2message 3, hi"] {
        assert!(gui.shows(text), "{text}");
    }
    for button in ["Log", "Commands", "Heard", "Only selected"] {
        gui.click_on(button);
    }
    for text in ["#1sends Look", "#2is heard as message 3, hi", "#1Take sibur: ko"] {
        assert!(gui.shows(text), "{text}");
    }
}

#[test]
fn stale_places_are_pointed_out() {
    let actions = ["pgt 1 0"; 8].join("|");
    assert!(watching(&format!("pnw 1 5 5 2 1 red|{actions}")).shows("Places may be stale"));
    assert!(!watching(&format!("pnw 1 5 5 2 1 red|ppo 1 6 5 2|{actions}")).shows("stale"));
}
