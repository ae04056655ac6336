//! What is remembered from one run to the next.

use serde::{Deserialize, Serialize};

pub const SETTINGS_VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// The default on software drivers.
    Plain,
    /// Multisampling, finer ground, and spheres from further away.
    Fine,
}

impl Quality {
    /// With fewer points to a tile, resources are dots on the board.
    pub fn least_points_for_spheres(self) -> f32 {
        match self {
            Self::Plain => 11.0,
            Self::Fine => 8.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The last server that was typed on the connect screen.
    pub host: String,
    pub port: u16,
    /// `None` leaves it to the driver.
    pub quality: Option<Quality>,
    pub side_panel: bool,
    pub levels: bool,
    pub broadcasts: bool,
    pub vision: bool,
    pub coordinates: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            host: "localhost".into(),
            port: 4242,
            quality: None,
            side_panel: true,
            levels: true,
            broadcasts: true,
            vision: true,
            coordinates: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_still_read() {
        let file =
            r#"{"version": 1, "host": "lab", "port": 8, "quality": "fine", "levels": false}"#;
        let Settings { host, port, quality, levels, vision, .. } =
            serde_json::from_str(file).unwrap();
        assert_eq!(
            (&*host, port, quality, levels, vision),
            ("lab", 8, Some(Quality::Fine), false, true)
        );
    }
}
