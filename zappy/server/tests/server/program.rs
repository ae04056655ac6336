//! The real program.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::sockets::{Client, wait_until};

const PROGRAM: &str = env!("CARGO_BIN_EXE_zappy_server");
const USUAL: &str = "--bind 127.0.0.1 -p 0 -x 10 -y 10 -c 99 -n red blue --auto-start off";

struct Program {
    process: Child,
    output: BufReader<ChildStdout>,
    address: SocketAddr,
}

impl Program {
    fn start(command: Command) -> Self {
        Self::start_with_log(command, Stdio::null())
    }

    fn start_with_log(mut command: Command, log: Stdio) -> Self {
        command.args(USUAL.split(' '));
        Self::spawn(command, log)
    }

    fn spawn(mut command: Command, log: Stdio) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.stderr(log).spawn().unwrap();
        let (mut output, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let address = line.split(' ').find_map(|word| word.parse().ok()).expect(&line);
        Self { process, output, address }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

#[test]
fn bad_arguments_name_their_cause_and_exit_84() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let in_use = format!("-p {}", taken.local_addr().unwrap().port());
    let existing = tempfile::NamedTempFile::new().unwrap();
    let overwrite = format!("-p 0 --record {}", existing.path().display());
    let empty = format!("-p 0 --bind 127.0.0.1 --serve {}", existing.path().display());
    let mistakes = [
        ("-p 0", "", "-p <PORT>"),
        ("-p 0", "-p 65536", "65536"),
        ("-p 0", &in_use, "cannot listen on 127.0.0.1"),
        ("-p 0", &overwrite, "cannot record to"),
        ("-x 10", "-x 0", "-x <WIDTH>"),
        ("-y 10", "-y -3", "-y <HEIGHT>"),
        ("-y 10", "-y 2049", "1..=2048"),
        ("-c 99", "-c many", "-c <SLOTS>"),
        ("-c 99", "-c 60000", "120000 eggs"),
        ("-c 99", "-c 1 -f 10001", "-f <FREQUENCY>"),
        ("-c 99", "-c 1 --rules mine", "subject, reference"),
        ("blue", "red", "\"red\" is given twice"),
        ("blue", "GRAPHIC", "\"GRAPHIC\" is kept for viewers"),
        ("red blue", "", "-n <TEAM>"),
        ("-x 10", "", "-x <WIDTH>"),
        ("-p 0", "-p 0 --showcase", "cannot be used with"),
        (USUAL, "-p 0 --bind 127.0.0.1 --showcase --serve a", "cannot be used with"),
        (USUAL, "-p 0 --bind 127.0.0.1 --serve missing.zrec", "cannot serve missing.zrec"),
        (USUAL, "-p 0 --bind 127.0.0.1 --serve .", "not a file"),
        (USUAL, &empty, "gives no map size"),
    ];
    for (good, bad, cause) in mistakes {
        let arguments = USUAL.replace(good, bad);
        let output = Command::new(PROGRAM).args(arguments.split_whitespace()).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(84) && error.contains(cause), "{arguments}: {error}");
    }
    let help = Command::new(PROGRAM).arg("--help").output().unwrap();
    assert!(help.status.success() && String::from_utf8(help.stdout).unwrap().contains("--seed"));
}

#[test]
fn each_viewer_is_played_the_showcase_from_its_start_and_drones_are_refused() {
    let mut command = Command::new(PROGRAM);
    command.args("-p 0 --bind 127.0.0.1 --showcase -f 10000 --split-lines".split(' '));
    let program = Program::spawn(command, Stdio::null());
    let games = [(); 2].map(|()| {
        let mut viewer = Client::connect(program.address);
        assert_eq!(
            [viewer.line(), viewer.ask("red"), viewer.ask("GRAPHIC")],
            ["WELCOME", "ko", "msz 10 8"]
        );
        let lines = std::iter::repeat_with(|| viewer.line());
        let game: Vec<_> = lines.take_while(|line| !["seg red", ""].contains(&&**line)).collect();
        assert_eq!(viewer.ask("plv #0"), "plv #0 8");
        game
    });
    assert!(games[0].len() > 200 && games[0] == games[1]);
}

#[test]
fn the_console_stages_and_quits() {
    let mut program = Program::start(Command::new(PROGRAM));
    let mut input = program.process.stdin.take().unwrap();
    input.write_all(b"\xff\n\n# a comment\r\ntile 1 2 0 3 0 0 0 0 0\r\nquit\n").unwrap();
    let mut line = String::new();
    program.output.read_line(&mut line).unwrap();
    assert_eq!(line, "tile 1 2: linemate 3\n");
    assert!(program.process.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn the_end_of_input_neither_stops_the_server_nor_keeps_it_awake() {
    let mut program = Program::start(Command::new(PROGRAM));
    program.process.stdin.take().unwrap().write_all(b"resume").unwrap();
    program.output.read_line(&mut String::new()).unwrap();
    let status = format!("/proc/{}/status", program.process.id());
    wait_until(|| {
        let status = std::fs::read_to_string(&status).unwrap();
        status.contains("Threads:\t1\n") && status.contains("(sleeping)")
    });
    assert_eq!(Client::connect(program.address).line(), "WELCOME");
}

#[test]
#[cfg(unix)]
fn with_no_file_descriptor_left_newcomers_get_ko_until_someone_leaves() {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -n 32 && exec \"$0\" \"$@\"", PROGRAM]);
    let program = Program::start(shell);
    let mut drone = Client::drone(program.address);
    let mut crowd = [(); 40].map(|()| Client::connect(program.address));
    let greetings = crowd.each_mut().map(Client::line);
    assert_eq!([&greetings[0], &greetings[39], &crowd[39].line()], ["WELCOME", "ko", ""]);
    assert_eq!(drone.ask("Connect_nbr"), "98");
    drop(crowd);
    wait_until(|| Client::connect(program.address).line() == "WELCOME");
}

#[test]
fn a_trace_that_nobody_reads_holds_up_no_game_and_says_what_it_lost() {
    let mut command = Command::new(PROGRAM);
    command.arg("--trace");
    let mut program = Program::start_with_log(command, Stdio::piped());
    let mut drone = Client::drone(program.address);
    // Each is traced as about 900 bytes, so together they overflow both the pipe and the backlog.
    let nonsense = "\u{1}".repeat(200);
    for _ in 0..12_000 {
        assert_eq!(drone.ask(&nonsense), "ko");
    }
    let mut log =
        BufReader::new(program.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(log.next().unwrap().trim(), "0 #0 joins team red");
    assert!(log.any(|line| line.starts_with("warning: ") && line.contains("lines were lost")));
}

#[test]
fn the_trace_is_whole_when_the_server_quits() {
    let mut command = Command::new(PROGRAM);
    command.arg("--trace");
    let mut program = Program::start_with_log(command, Stdio::piped());
    let mut drone = Client::drone(program.address);
    assert_eq!(drone.ask("Connect_nbr"), "98");
    program.process.stdin.take().unwrap().write_all(b"quit\n").unwrap();
    let log = std::io::read_to_string(program.process.stderr.take().unwrap()).unwrap();
    assert!(log.ends_with("#0 Connect_nbr -> 98\n"), "{log}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_benchmark_measures_a_server_and_reports_one_that_will_not_start() {
    let ours = format!("{PROGRAM} --bind 127.0.0.1");
    let output = Command::new(env!("CARGO_BIN_EXE_zappy_bench"))
        .args(["--rounds", "1", "--clients", "30", "--side", "60", "--shouters", "5", "--json"])
        .args([&ours, &format!("{ours} --no-such-flag")])
        .output()
        .unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let (good, bad) = (&report["servers"][0], &report["servers"][1]);
    assert_eq!([&good["crowd"]["joined"], &good["crowd"]["answered"]], [30, 30], "{report}");
    assert_eq!(good["large_map"]["side"], 60, "{report}");
    assert!(good["throughput"]["replies_per_second"].as_f64().unwrap() > 0.0, "{report}");
    assert_eq!(good["broadcasts"][0]["lines"], 5 * 5 * 5, "{report}");
    assert!(good["idle"]["cpu_percent"].is_number(), "{report}");
    assert!(bad["crowd"]["error"].as_str().unwrap().contains("would not start"), "{report}");
}
