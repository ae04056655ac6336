//! The ways that soldiers die. Each has four key poses, and a frame is drawn between each two.

use glam::Vec3A;

use super::DEATH_FRAMES;
use super::soldier::{LeftHand, Pose};
use crate::model::{Joint, v};

pub struct Fall {
    /// How far the body is turned to its left, so that it ends up lying across the picture.
    turn: [i16; 4],
    hips: Track,
    /// The pitch, yaw and roll of the hips, the chest and the head.
    angles: [Track; 3],
    /// Left, then right. Hands are placed from the chest.
    feet: [Track; 2],
    toes: [i16; 4],
    hands: [Track; 2],
    /// Where the weapon is, and its pitch, yaw and roll.
    weapon: [Track; 2],
}

type Track = [[i16; 3]; 4];

const DROPPED: [Track; 2] = [
    [[-40, 120, 26], [-48, 70, 34], [-38, 10, 42], [-34, 6, 44]],
    [[-40, 60, 0], [-25, 85, 40], [-6, 80, 80], [0, 78, 90]],
];

/// Clutches the wound, drops to his knees and pitches on to his face.
pub const FACE_DOWN: Fall = Fall {
    turn: [0, 22, 52, 68],
    hips: [[0, 90, -6], [0, 54, -4], [0, 40, -2], [0, 11, -4]],
    angles: [
        [[-6, 0, 0], [4, 0, 0], [42, 0, 0], [88, 0, 0]],
        [[-16, 8, 6], [14, 6, -6], [14, -6, 0], [2, 10, 0]],
        [[-16, 14, -10], [26, 0, 12], [10, -10, 0], [-6, -60, 0]],
    ],
    feet: [
        [[16, 9, 8], [15, 11, -36], [16, 12, -52], [18, 10, -80]],
        [[-16, 9, -12], [-15, 11, -42], [-15, 12, -56], [-22, 10, -72]],
    ],
    toes: [0, 70, 100, 140],
    hands: [
        [[6, 30, 22], [4, 22, 22], [30, 30, 40], [34, 80, 6]],
        [[-48, 26, 24], [-34, -12, 14], [-36, 10, 36], [-42, -8, 4]],
    ],
    weapon: DROPPED,
};

/// Is lifted off his feet, and lands on his back.
pub const THROWN: Fall = Fall {
    turn: [0, -26, -54, -64],
    hips: [[0, 94, -4], [0, 88, -6], [0, 24, -4], [0, 11, -2]],
    angles: [
        [[-10, 0, 0], [-46, 0, 0], [-88, 0, 0], [-88, 0, 0]],
        [[-16, -8, 0], [-10, 10, 0], [6, 10, 0], [0, 12, 0]],
        [[-10, 0, 0], [14, 10, 0], [22, 20, 0], [-4, 56, 0]],
    ],
    feet: [
        [[20, 12, 14], [24, 52, 58], [22, 62, 58], [22, 8, 76]],
        [[-20, 9, -6], [-20, 28, 44], [-22, 40, 70], [-20, 9, 52]],
    ],
    toes: [10, -20, -90, -56],
    hands: [
        [[52, 30, 30], [62, 52, 30], [56, 46, 34], [44, 8, 14]],
        [[-52, 44, 28], [-60, 66, 22], [-52, 60, 34], [-58, 66, -2]],
    ],
    weapon: [
        [[-52, 140, 26], [-56, 150, 30], [-20, 50, 42], [8, 8, 50]],
        [[-50, -20, 0], [-120, -70, 0], [-160, -85, 40], [-180, -80, 90]],
    ],
};

/// Is rocked by a blast behind him, and sits down against what is left of his pack.
pub const SLUMPED: Fall = Fall {
    turn: [0, 10, 26, 36],
    hips: [[0, 91, 4], [0, 76, 0], [0, 20, -12], [0, 11, -14]],
    angles: [
        [[6, 0, 0], [-4, 0, 4], [-34, 0, 0], [-56, 0, 6]],
        [[-20, 0, -6], [16, 12, 8], [-4, 0, 0], [8, 0, 12]],
        [[-20, 0, 0], [10, -20, 0], [-14, 0, 0], [40, -14, 24]],
    ],
    feet: [
        [[22, 9, 4], [24, 9, 22], [30, 22, 54], [36, 8, 60]],
        [[-22, 9, -8], [-22, 9, 8], [-26, 10, 48], [-24, 9, 46]],
    ],
    toes: [0, 0, -50, -50],
    hands: [
        [[60, 50, 16], [52, 10, 26], [58, 26, 20], [50, -4, -6]],
        [[-48, 2, 20], [-46, -6, 20], [-58, 20, 18], [-54, 2, -12]],
    ],
    weapon: [
        [[-40, 100, 22], [-44, 56, 26], [-52, 14, 34], [-54, 10, 36]],
        [[-20, 20, 0], [24, 40, 20], [4, 62, 50], [0, 66, 70]],
    ],
};

/// Is spun round, and crumples on his side.
pub const SPUN: Fall = Fall {
    turn: [-24, -170, -320, -372],
    hips: [[0, 90, 0], [0, 74, 0], [-4, 34, 0], [-8, 15, 0]],
    angles: [
        [[0, 0, 4], [4, 0, -14], [0, 0, -58], [-20, 0, -88]],
        [[-10, -24, 8], [10, -20, -8], [14, 0, -8], [24, 10, 0]],
        [[-10, -20, 0], [10, -20, -10], [10, 0, 10], [14, 0, -16]],
    ],
    feet: [
        [[16, 9, 8], [2, 9, 14], [-46, 9, -8], [-72, 8, -4]],
        [[-16, 12, -12], [-28, 16, -18], [-62, 24, -14], [-82, 14, -16]],
    ],
    toes: [0, 20, 50, 70],
    hands: [
        [[44, 20, 30], [60, 40, 10], [46, 40, 30], [18, 50, 44]],
        [[-58, 50, 6], [-62, 56, 4], [-44, 40, 30], [6, 20, 30]],
    ],
    weapon: DROPPED,
};

/// Arches his back, kneels, and leaves an empty suit bowed over its upright sword.
pub const KNEELING: Fall = Fall {
    turn: [0, 6, 14, 20],
    hips: [[0, 92, 0], [0, 84, 0], [0, 52, -6], [0, 24, -22]],
    angles: [
        [[-4, 0, 0], [-8, 0, 0], [4, 0, 0], [22, 0, 4]],
        [[-14, 10, 6], [-24, -6, 0], [8, 0, 0], [36, 0, 10]],
        [[-14, 10, 0], [-28, 0, 0], [10, 0, 0], [24, 10, 10]],
    ],
    feet: [
        [[20, 9, 8], [22, 9, 4], [20, 11, -38], [24, 10, -40]],
        [[-20, 9, -10], [-22, 9, -14], [-20, 11, -40], [-22, 10, -44]],
    ],
    toes: [0, 0, 80, 130],
    hands: [
        [[60, 30, 20], [72, 70, 6], [40, -12, 14], [38, 12, 40]],
        [[-52, 8, 20], [-72, 66, 6], [-44, 10, 30], [-40, 8, 38]],
    ],
    weapon: [
        [[-52, 112, 22], [-56, 112, 26], [-52, 92, 28], [-52, 84, 28]],
        [[60, -70, 0], [84, -80, 0], [86, -90, 0], [84, -90, 0]],
    ],
};

impl Fall {
    pub fn pose(&self, frame: usize) -> Pose {
        let along = frame as f32 * 3.0 / (DEATH_FRAMES - 1) as f32;
        let key = (along as usize).min(2);
        let at = |track: &Track| {
            let [from, to] = [track[key], track[key + 1]].map(|[x, y, z]| v(x, y, z));
            Vec3A::lerp(from, to, along - key as f32)
        };
        let angle = |keys: [i16; 4]| at(&keys.map(|degrees| [degrees; 3])).x;
        Pose {
            ground: Joint::ROOT.yaw(angle(self.turn)),
            hips: at(&self.hips),
            turn: self.angles.each_ref().map(at),
            feet: self.feet.each_ref().map(|foot| (at(foot), angle(self.toes))),
            weapon: Joint::ROOT.moved(at(&self.weapon[0])).turned(at(&self.weapon[1])),
            left_hand: LeftHand::Free(at(&self.hands[0])),
            right_hand: Some(at(&self.hands[1])),
        }
    }
}
