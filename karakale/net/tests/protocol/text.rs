use karakale_net::{Line, Name};
use proptest::prelude::*;

#[test]
fn only_what_shows_is_kept() {
    let cases = [
        ("  Ayşe\t 城 ", "Ayşe 城"),
        ("a\u{202e}b\u{200b}c\u{feff}\u{0}\u{9b}", "abc"),
        ("one\u{2028}two\u{a0}three", "one two three"),
        ("A\u{fe0f}d\u{e0100}a\u{180b}\u{17b4}", "Ada"),
        ("\u{3164}\u{2800}", ""),
        ("\u{301}e\u{301}\u{301}\u{301}\u{301}", "e\u{301}\u{301}"),
        ("fifteen letters and more", "fifteen letters"),
    ];
    for (typed, kept) in cases {
        assert_eq!(&*Name::clean(typed), kept);
    }
}

#[test]
fn a_number_makes_room_for_itself() {
    assert_eq!(&*Name::clean("abcdefghijklmnop").numbered(12), "abcdefghijklm 12");
    assert_eq!(*Name::clean(&"🏰".repeat(16)).numbered(2), "🏰".repeat(11) + " 2");
}

proptest! {
    #[test]
    fn clean_text_is_bounded_and_stays_as_it_is(typed in prop::collection::vec(any::<char>(), 0..200)) {
        let line = Line::clean(&typed.into_iter().collect::<String>());
        prop_assert!(line.chars().count() <= Line::MAX_CHARACTERS && !line.contains(char::is_control));
        prop_assert_eq!(Line::clean(&line), line);
    }
}
