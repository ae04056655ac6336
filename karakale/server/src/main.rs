mod logging;
mod signals;

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use karakale_content::{Files, Report};
use karakale_server::{Agones, Server, Settings, Sidecar, bench};
use tokio::time;
use tracing::{Level, info};

use crate::logging::Log;
use crate::signals::{Signal, Signals};

const DRAIN_POLL: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  karakale-server
  karakale-server --mode gunrace --bots 6 --skill hard --lan
  karakale-server --bind 127.0.0.1 --trusted-proxy 127.0.0.1 --config server.toml";

/// Hosts karakale matches. With no flags: deathmatch, on port 8080.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// A TOML file of settings and limits. Flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Check the settings, the bans and the content, and exit
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Tool {
    /// Measure the cost of full rooms, played by another process over loopback
    Bench(bench::Options),
    /// The players of `bench`
    #[command(hide = true)]
    Drive(bench::DriveOptions),
}

fn main() -> ExitCode {
    let flags = match tilecast_cli::matches(Arguments::command(), tilecast_cli::MISUSE) {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    let Err(error) = run(&flags) else { return ExitCode::SUCCESS };
    match error.downcast_ref::<Report>() {
        Some(report) => eprintln!("{}", report.render(io::stderr().is_terminal())),
        None => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}

fn run(flags: &ArgMatches) -> Result<()> {
    let Arguments { tool, config, check, mut settings } = Arguments::from_arg_matches(flags)?;
    match tool {
        Some(Tool::Bench(options)) => return bench::run(&options),
        Some(Tool::Drive(options)) => return bench::drive(&options),
        None => {}
    }
    if let Some(path) = config {
        settings = Settings::read(&path)?;
        settings.update_from_arg_matches(flags)?;
    }
    let mut files = Files::builtin();
    if let Some(folder) = &settings.assets {
        files.overlay_folder(folder)?;
    }
    let sidecar = Sidecar::from_environment()?;
    sidecar.map(|sidecar| sidecar.check_ports(&settings.config())).transpose()?;
    if check {
        let config = settings.config();
        Server::check(&config, &files)?;
        let (mode, address) = (config.rules.mode.name(), SocketAddr::new(config.bind, config.port));
        return Ok(writeln!(io::stdout(), "All is in order to host {mode} on {address}.")?);
    }
    let level = settings.log_level.unwrap_or(Level::INFO);
    let mut log = Log::start(settings.log_format.unwrap_or_default(), level);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(&settings, &files, sidecar));
    let _ = log.flush();
    outcome
}

async fn serve(settings: &Settings, files: &Files, sidecar: Option<Sidecar>) -> Result<()> {
    let config = settings.config();
    let (mode, threads, patience) = (config.rules.mode.name(), config.threads.get(), config.drain);
    let has_web = config.web.is_some();
    let mut signals = Signals::listen()?;
    let server = Server::start(config, files)?;
    let agones = sidecar.map(|sidecar| Agones::attend(&server, sidecar));
    let metrics = server.metrics_address().map(tracing::field::display);
    let join = server.lan_address().invitation();
    info!(address = %server.address(), %join, metrics, mode, threads, "listening");
    if has_web {
        info!("to play with friends, open {join}create in a browser and send them its link");
    } else {
        info!("browsers cannot play: there is no web folder beside this program, and no --web");
    }

    let signal = tokio::select! {
        signal = signals.next() => signal,
        () = until(|| server.is_draining()), if agones.is_some() => Signal::Drain,
    };
    if signal == Signal::Drain {
        server.drain();
        info!(seconds = patience.as_secs(), "draining");
        tokio::select! {
            _ = time::timeout(patience, until(|| server.is_empty())) => {}
            _ = signals.next() => {}
        }
    }
    drop(server);
    if let Some(agones) = agones {
        agones.shut_down().await;
    }
    info!("stopped");
    Ok(())
}

async fn until(holds: impl Fn() -> bool) {
    while !holds() {
        time::sleep(DRAIN_POLL).await;
    }
}
