//! The flags and the config file. Each setting is declared once, for both.

use std::fmt::Display;
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::{Args, Command, FromArgMatches, ValueEnum};
use ipnet::IpNet;
use karakale_bot::Skill;
use karakale_net::{Lan, plain_text};
use karakale_rules::Mode;
use karakale_sim::MAX_PLAYERS;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use tracing::Level;

use crate::source::parse_range;
use crate::{Config, Limits, Origin, text_file, web_folder_nearby};

const VERSION: &str = "1";
const USUAL_METRICS_PORT: u16 = 9464;
const MAX_THREADS: usize = 256;
const MAX_MINUTES: u16 = 999;
/// The longest part of a faulty line that is shown.
const MAX_QUOTE: usize = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

/// What the host has chosen. The rest comes from [`Config::default`].
#[derive(Clone, Debug, Default, Args)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// The TCP port; 0 takes any free one [default: 8080]
    #[arg(long, value_parser = within(0..=u16::MAX))]
    port: Option<u16>,
    /// The address to listen on; :: is every IPv4 and IPv6 one [default: 0.0.0.0]
    #[arg(long, value_name = "ADDR")]
    bind: Option<IpAddr>,
    /// The server's name in lists [default: karakale]
    #[arg(long)]
    name: Option<String>,
    /// Announce the server on the local network
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", ignore_case = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    lan: Option<bool>,

    /// deathmatch, gunrace, teams or coop [default: deathmatch]
    #[arg(long, help_heading = "Matches")]
    mode: Option<Mode>,
    /// Names or files of the levels to play in turn [default: every arena; in co-op, the campaign]
    #[arg(
        long,
        alias = "levels",
        value_name = "A,B",
        value_delimiter = ',',
        help_heading = "Matches"
    )]
    level: Option<Vec<String>>,
    /// Kills that win a round, 1 to 255 [default: 20]
    #[arg(long, value_name = "N", value_parser = within(1..=u8::MAX), help_heading = "Matches")]
    frags: Option<u8>,
    /// The longest round, 1 to 999 [default: 10]
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_MINUTES), help_heading = "Matches")]
    minutes: Option<u16>,
    /// Bots fill each room up to this many players, 0 to 8 [default: 4]
    #[arg(long, value_name = "N", value_parser = within(0..=MAX_PLAYERS as u8), help_heading = "Matches")]
    bots: Option<u8>,
    /// The bots' skill: easy, normal or hard [default: normal]
    #[arg(long, alias = "bot-skill", help_heading = "Matches")]
    skill: Option<Skill>,
    /// The enemies' difficulty in co-op [default: normal]
    #[arg(long, value_name = "NAME", help_heading = "Matches")]
    difficulty: Option<String>,
    /// Write a replay of every match into this folder
    #[arg(long, value_name = "DIR", help_heading = "Matches")]
    record: Option<PathBuf>,
    /// A folder whose files add to or replace the built-in ones
    #[arg(long, value_name = "DIR", help_heading = "Matches")]
    pub assets: Option<PathBuf>,

    /// The game for browsers, as `cargo xtask web` builds it [default: web, beside the program]
    #[arg(long, value_name = "DIR", help_heading = "Hosting")]
    web: Option<PathBuf>,
    /// A file of addresses and ranges to refuse, read again when it changes
    #[arg(long, value_name = "FILE", help_heading = "Hosting")]
    bans: Option<PathBuf>,
    /// Addresses or ranges whose X-Forwarded-For is believed [default: none]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_range, help_heading = "Hosting")]
    trusted_proxy: Option<Vec<IpNet>>,
    /// Admit browsers only from the server's own page and from these sites [default: from any]
    #[arg(long, value_name = "A,B", num_args = 0..=1, value_delimiter = ',', help_heading = "Hosting")]
    allow_origin: Option<Vec<Origin>>,
    /// Serve Prometheus metrics on this port [default: none; with --metrics-bind, 9464]
    #[arg(long, value_name = "PORT", value_parser = within(0..=u16::MAX), help_heading = "Hosting")]
    metrics_port: Option<u16>,
    /// The address to serve metrics on [default: 127.0.0.1]
    #[arg(long, value_name = "ADDR", help_heading = "Hosting")]
    metrics_bind: Option<IpAddr>,
    /// How long rounds may go on after SIGTERM [default: 25]
    #[arg(long, value_name = "S", value_parser = within(0..=u32::MAX), help_heading = "Hosting")]
    drain_seconds: Option<u32>,
    /// Threads that run rooms [default: one for each core]
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_THREADS), help_heading = "Hosting")]
    threads: Option<usize>,
    /// The form of the log, which goes to standard error [default: text]
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Hosting")]
    pub log_format: Option<LogFormat>,
    /// error, warn, info or debug [default: info]
    #[arg(long, value_name = "LEVEL", help_heading = "Hosting")]
    pub log_level: Option<Level>,

    #[arg(skip)]
    limits: Limits,
}

pub(crate) fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

impl Settings {
    /// Reads a config file: TOML, whose keys are the flags' names. Its paths start from its folder.
    ///
    /// # Errors
    /// The first mistake, with its line.
    pub fn read(path: &Path) -> Result<Self> {
        let text = text_file::read(path)?;
        let mut settings = Self::parse(&text).map_err(|fault| {
            let at = fault.span().start.min(text.trim_end().len());
            let number = text.bytes().take(at).filter(|byte| *byte == b'\n').count();
            let line = plain_text(text.lines().nth(number).unwrap_or_default(), MAX_QUOTE);
            anyhow!("{}:{}: {}\n    {line}", path.display(), number + 1, fault.get_ref())
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let Self { assets, bans, record, web, .. } = &mut settings;
        for file in [assets, bans, record, web].into_iter().flatten() {
            *file = folder.join(&file);
        }
        for level in settings.level.iter_mut().flatten() {
            if folder.join(&level).is_file() {
                *level = folder.join(&level).to_string_lossy().into_owned();
            }
        }
        Ok(settings)
    }

    fn parse(text: &str) -> Result<Self, Spanned<String>> {
        let mut entries: Vec<_> =
            DeTable::parse(text).map_err(located)?.into_inner().into_iter().collect();
        // The version comes first, since it explains any key that is unknown.
        entries.sort_by_key(|(key, _)| (spelling(key.get_ref()) != "version", key.span().start));
        let (mut settings, mut seen) = (Self::default(), Vec::new());
        for (key, value) in entries {
            let name = spelling(key.get_ref());
            let outcome = if seen.contains(&name) {
                Err(anyhow!("this is set twice"))
            } else if name == "limits" {
                settings.limits = read_limits(value)?;
                Ok(())
            } else {
                settings.set(&name, value.get_ref())
            };
            outcome.map_err(|error| Spanned::new(key.span(), error.to_string()))?;
            seen.push(name);
        }
        Ok(settings)
    }

    /// Passes one line of the file through the parser of the flags.
    fn set(&mut self, key: &str, value: &DeValue) -> Result<()> {
        let words = match value {
            DeValue::Array(items) => items.iter().map(|item| word(item.get_ref())).collect(),
            single => word(single).map(|word| vec![word]),
        }?;
        if key == "version" {
            if words != [VERSION] {
                bail!("this server reads config files of version {VERSION} only");
            }
            return Ok(());
        }
        // Unlike other lists, an empty one says something: no site but the server's own.
        if key == "allow_origin" && words.is_empty() {
            self.allow_origin = Some(Vec::new());
        }
        let flag = key.replace('_', "-");
        let command =
            Self::augment_args(Command::new("config")).no_binary_name(true).disable_help_flag(true);
        let arguments = words.iter().map(|word| format!("--{flag}={word}"));
        let matches = command.try_get_matches_from(arguments).map_err(|error| reworded(&error))?;
        Ok(self.update_from_arg_matches(&matches)?)
    }

    pub fn config(&self) -> Config {
        fn choose<T: Clone>(setting: &mut T, chosen: &Option<T>) {
            if let Some(chosen) = chosen {
                setting.clone_from(chosen);
            }
        }
        let mut config = Config {
            lan: self.lan.filter(|on| *on).map(|_| Lan::Network),
            metrics_port: self.metrics_port.or(self.metrics_bind.map(|_| USUAL_METRICS_PORT)),
            allowed_origins: self.allow_origin.clone(),
            bans: self.bans.clone(),
            record: self.record.clone(),
            web: self.web.clone().or_else(web_folder_nearby),
            limits: self.limits.clone(),
            ..Config::default()
        };
        choose(&mut config.port, &self.port);
        choose(&mut config.bind, &self.bind);
        choose(&mut config.metrics_bind, &self.metrics_bind);
        choose(&mut config.name, &self.name);
        choose(&mut config.trusted_proxies, &self.trusted_proxy);
        choose(&mut config.threads, &self.threads.and_then(NonZeroUsize::new));
        choose(&mut config.drain, &self.drain_seconds.map(|s| Duration::from_secs(s.into())));
        let rules = &mut config.rules;
        choose(&mut rules.mode, &self.mode);
        choose(&mut rules.levels, &self.level);
        choose(&mut rules.frags, &self.frags);
        choose(&mut rules.minutes, &self.minutes);
        choose(&mut rules.bots, &self.bots);
        choose(&mut rules.skill, &self.skill);
        rules.difficulty.clone_from(&self.difficulty);
        config
    }
}

fn spelling(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

fn word(value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.trim().to_owned(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        _ => {
            bail!("expected a number, text in quotes, true or false; the only section is [limits]")
        }
    })
}

fn read_limits(mut section: Spanned<DeValue>) -> Result<Limits, Spanned<String>> {
    if let DeValue::Table(table) = section.get_mut() {
        for (key, value) in std::mem::take(table) {
            let key = Spanned::new(key.span(), spelling(key.get_ref()).into());
            if table.insert(key.clone(), value).is_some() {
                return Err(Spanned::new(key.span(), "this is set twice".to_owned()));
            }
        }
    }
    Limits::deserialize(ValueDeserializer::from(section)).map_err(located)
}

fn located(error: toml::de::Error) -> Spanned<String> {
    Spanned::new(error.span().unwrap_or_default(), plain_text(error.message(), usize::MAX))
}

/// clap's complaint, without its talk of flags.
fn reworded(error: &clap::Error) -> anyhow::Error {
    use clap::error::{ContextKind, ErrorKind};
    let message = match (error.kind(), error.get(ContextKind::SuggestedArg)) {
        (ErrorKind::UnknownArgument, Some(flag)) => {
            let key = spelling(flag.to_string().trim_start_matches('-'));
            format!("there is no such setting; did you mean `{key}`?")
        }
        (ErrorKind::UnknownArgument, None) => "there is no such setting".to_owned(),
        (ErrorKind::ArgumentConflict, _) => "expected one value, not a list".to_owned(),
        _ => match (std::error::Error::source(error), error.get(ContextKind::ValidValue)) {
            (Some(cause), _) => cause.to_string(),
            (None, Some(values)) if !values.to_string().is_empty() => {
                format!("expected one of {values}")
            }
            _ => "this is not a value that the setting takes".to_owned(),
        },
    };
    anyhow!(plain_text(&message, usize::MAX))
}
