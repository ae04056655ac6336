use karakale::Threads;
use karakale_content::Files;
use tilecast_platform::winit::keyboard::KeyCode;

use crate::seat::Seat;

const LEGEND: &str = r#"{
    "@": {"start": true, "facing": "east"}, "g": {"enemy": "guard", "facing": "west"},
    "J": {"enemy": "juggernaut", "facing": "west"}, "s": {"pickup": "shotgun"}, "k": {"pickup": "gold_key"},
    "N": {"wall": "stone", "note": {"title": "Orders", "text": "Hold the gate."}}
}"#;

impl Seat {
    /// At the title screen of a campaign of these maps, named `0`, `1` and so on.
    pub fn campaign(maps: &[&str]) -> Self {
        Self::new(Self::campaign_files(maps), Threads::ONE, [64, 36])
    }

    pub fn campaign_files(maps: &[&str]) -> Files {
        let mut files = Files::builtin();
        for (index, map) in maps.iter().enumerate() {
            files.insert(&format!("maps/{index}.txt"), *map);
            files.insert(
                &format!("levels/{index}.json"),
                format!(r#"{{"map": "{index}.txt", "legend": {LEGEND}}}"#),
            );
        }
        let levels: Vec<_> = (0..maps.len()).map(|index| index.to_string()).collect();
        let chapter = format!(r#"{{"title": "I", "name": "Test", "levels": {levels:?}}}"#);
        files.insert("config.json", format!(r#"{{"campaign": {{"chapters": [{chapter}]}}}}"#));
        files
    }

    /// Checks that each pixel is drawn in frames of absurd shapes.
    pub fn draw_at_odd_sizes(&mut self) {
        for size in [[3, 900], [900, 3], [1280, 360], [1, 1]] {
            (self.size, self.pixels) = (size, vec![u32::MAX; size[0] * size[1]]);
            self.wait(1);
            assert!(self.pixels.iter().all(|pixel| pixel >> 24 == 0));
        }
    }

    /// Playing this map, with the weapon up.
    pub fn playing(map: &str) -> Self {
        let mut seat = Self::campaign(&[map]);
        seat.tap(&[KeyCode::Enter; 3]);
        seat.wait(40);
        seat
    }
}
