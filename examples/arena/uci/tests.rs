//! Engines that are shell scripts, most of which misbehave.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;

use plywise::arena::{Arena, Ending};
use tempfile::TempDir;

use super::*;

/// An engine that logs what it reads, and runs `on_go` to answer a `go`.
struct Script {
    folder: TempDir,
    launch: Launch,
}

impl Script {
    fn new(on_go: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let script = format!(
            r#"cd "$(dirname "$0")"
            while read -r line; do
                echo "$line" >> log
                case $line in
                    uci) printf 'Hello\n\377\noption name Skill Level type spin\r\n  uciok\r\n' ;;
                    isready) echo readyok ;;
                    go*) {on_go} ;;
                    quit) exit ;;
                esac
            done"#
        );
        let path = folder.path().join("engine");
        fs::write(&path, script).unwrap();
        let launch = Launch::parse(&format!("sh,arg={}", path.display())).unwrap();
        Self { folder, launch }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn failure(&self) -> String {
        let limits = Limits::time(Duration::ZERO);
        UciEngine::new(&self.launch).search(&Chess::default(), &limits).unwrap_err().to_string()
    }
}

#[test]
fn an_engine_is_told_the_options_the_game_and_the_limits() {
    let mut script = Script::new(
        "printf 'info depth 1 nodes 77 pv\\ninfo string nodes 5\\nnonsense\\nbestmove e8g8 ponder\\n'",
    );
    script.launch.options.push(("skill level".into(), "3".into()));
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 4 9";
    let (mut engine, mut game) = (UciEngine::new(&script.launch), Chess(fen.parse().unwrap()));
    engine.reset(0);
    let castles = parse_uci_move(&game.0, "e1g1").unwrap();
    engine.observe(&game, &parse_uci_move(&game.0, "a1b1").unwrap());
    game.play(&parse_uci_move(&game.0, "a1b1").unwrap());
    let limits = Limits::clock(Duration::from_secs(90), Duration::from_millis(50));
    let report = engine.search(&game, &limits.with_moves_to_go(7).with_nodes(99)).unwrap();
    // `cozy-chess` castles by taking the rook.
    assert_eq!((report.best_move().to_string(), report.nodes()), ("e8h8".into(), 77));

    let start = Chess(fen.parse().unwrap());
    engine.reset(0);
    engine.observe(&start, &castles);
    let mut game = start.clone();
    game.play(&castles);
    let error = engine.search(&game, &Limits::time(Duration::from_secs(90)).with_depth(2));
    assert!(error.unwrap_err().to_string().contains("\"e8g8\", which is not legal"));
    let expected = format!(
        "uci\nsetoption name Skill Level value 3\nisready\nucinewgame\nisready\n\
         position fen {fen} moves a1b1\n\
         go wtime 90000 btime 90000 winc 50 binc 50 movestogo 7 nodes 99\nucinewgame\nisready\n\
         position fen {fen} moves e1g1\ngo movetime 90000 depth 2\n"
    );
    assert!(fs::read_to_string(script.path("log")).unwrap().starts_with(&expected));
}

#[test]
fn an_engine_that_dies_or_answers_nonsense_forfeits_each_game() {
    for (on_go, cause) in [
        ("exit 1", "ended before it sent `bestmove`"),
        ("echo bestmove a1a1", "played \"a1a1\", which is not legal"),
        ("echo bestmove é2é4", "which is not legal"),
        ("echo bestmove", "played \"\""),
    ] {
        let script = Script::new(on_go);
        let results = Arena::new(Chess::default())
            .contender("script", || UciEngine::new(&script.launch), Limits::depth(1))
            .contender("random", || Random::new(0), Limits::none())
            .games(2)
            .run()
            .unwrap();
        assert_eq!(results.standing("script").unwrap().forfeits(), 2);
        for record in results.records() {
            let ending = record.ending();
            assert!(
                matches!(ending, Ending::Forfeit { reason, .. } if reason.contains(cause)),
                "{ending:?}"
            );
        }
    }
}

#[test]
fn an_engine_that_hangs_is_given_up_and_killed_with_its_children() {
    let script = Script::new("(echo started; sleep 100; echo survived) > pipe");
    let pipe = script.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (mut engine, mut heard) = (UciEngine::new(&script.launch), [0; 8]);
    let process = engine.process.as_mut().unwrap();
    process.send("go".into());
    let mut pipe = File::open(pipe).unwrap();
    pipe.read_exact(&mut heard).unwrap();

    let error = engine.search(&Chess::default(), &Limits::time(Duration::ZERO)).unwrap_err();
    assert_eq!(error.to_string(), "sent no `bestmove` in 1.0s");
    // The pipe ends when its last writer does.
    assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
}

#[test]
fn an_engine_that_never_stops_talking_is_given_up() {
    let failure = Script::new("while :; do printf 'info nodes 1 '; done").failure();
    assert!(failure.starts_with("sent no `bestmove`"), "{failure}");
}

#[test]
fn a_wrong_command_is_refused_with_the_cause() {
    let failure = |text: &str| start(&Launch::parse(text).unwrap()).err().unwrap().to_string();
    assert!(failure("cat,patience=10ms").starts_with("sent no `uciok`"));
    assert!(failure("true").starts_with("ended before it sent `uciok`"));
    let script = Script::new(":");
    let typo = failure(&format!("sh,arg={},option.Skil=1", script.path("engine").display()));
    assert_eq!(typo, r#"has no option "skil", only ["Skill Level"]"#);
    for text in ["", ",nodes=5", "sh,nodes", "sh,hash=5", "sh,depth=0"] {
        assert!(Launch::parse(text).is_err(), "{text}");
    }
}
