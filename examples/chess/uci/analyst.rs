//! The engine, as a search that prints what it finds.

use std::time::{Duration, Instant};

use cozy_chess::Move;
use cozy_chess::util::display_uci_move;
use plywise::prelude::*;
use plywise::tables::Consulting;
use plywise::{Error, StopReason};

use crate::common::say;
use crate::endgames::Endgames;
use crate::material::Material;
use crate::rules::Chess;

pub type ChessEngine = Engine<Chess, Consulting<Endgames, Material>>;

pub struct Analyst {
    pub engine: ChessEngine,
    /// The moves that the engine has observed, each with the position that it was played in.
    pub played: Vec<(Chess, Move)>,
    /// How many of the best moves it shows.
    pub lines: usize,
    /// The only moves to choose from, unless it is empty.
    pub candidates: Vec<Move>,
    /// Whether it prints its move as soon as it is done.
    pub announces: bool,
}

impl Analyst {
    pub fn new(engine: ChessEngine) -> Self {
        Self { engine, played: Vec::new(), lines: 1, candidates: Vec::new(), announces: true }
    }

    pub fn with_engine(self, change: impl FnOnce(ChessEngine) -> ChessEngine) -> Self {
        Self { engine: change(self.engine), ..self }
    }

    /// A GUI sends the whole game each time. The engine is told only of the moves that are new.
    pub fn follow(&mut self, played: Vec<(Chess, Move)>) {
        let pairs = played.iter().zip(&self.played);
        let known = pairs.take_while(|(new, old)| (new.0.key(), new.1) == (old.0.key(), old.1));
        for (before, mv) in &played[known.count()..] {
            self.engine.observe(before, mv);
        }
        self.played = played;
    }

    fn think(&mut self, game: &Chess, limits: &Limits) -> Result<Report<Move>, Error> {
        let started = Instant::now();
        let show = |line: usize, report: &Report<Move>| show(game, line, report, started.elapsed());
        let best = if matches!(game.turn(), Turn::Over(_)) {
            // Nobody can mate, but a GUI may still ask for a move.
            Report::new(self.any_move(game)?).with_score(Score::DRAW)
        } else if self.lines == 1 && self.candidates.is_empty() {
            self.engine.search_with_progress(game, limits, &mut |report| show(1, report))?
        } else {
            return self.compare_moves(game, limits, show);
        };
        show(1, &best);
        Ok(best)
    }

    fn any_move(&self, game: &Chess) -> Result<Move, Error> {
        let mut moves = Moves::new();
        game.moves(&mut moves);
        self.candidates.first().or(moves.first()).copied().ok_or(Error::GameOver)
    }

    /// `analyze` shows no progress, so this asks it for one depth after another.
    fn compare_moves(
        &mut self,
        game: &Chess,
        limits: &Limits,
        show: impl Fn(usize, &Report<Move>),
    ) -> Result<Report<Move>, Error> {
        let (mut budget, mut best) = (limits.start(), Report::new(self.any_move(game)?));
        let Self { engine, lines, candidates, .. } = self;
        let count = if candidates.is_empty() { *lines } else { usize::MAX };
        for depth in 1..=limits.max_depth().unwrap_or(u32::MAX) {
            let reports = engine.analyze(game, &budget.remaining().with_depth(depth), count)?;
            let (ending, is_deeper) = (reports[0].stop_reason(), reports[0].depth() > best.depth());
            if !is_deeper {
                break;
            }
            budget.charge(reports[0].nodes());
            let is_wanted =
                |it: &Report<Move>| candidates.is_empty() || candidates.contains(it.best_move());
            for (line, report) in (1..=*lines).zip(reports.into_iter().filter(is_wanted)) {
                let report = report.with_nodes(budget.nodes());
                show(line, &report);
                if line == 1 {
                    best = report;
                }
            }
            if ending != StopReason::Depth {
                break;
            }
        }
        Ok(best)
    }
}

impl Search<Chess> for Analyst {
    fn search(&mut self, game: &Chess, limits: &Limits) -> Result<Report<Move>, Error> {
        let answer = self.think(game, limits);
        if self.announces {
            announce(game, answer.as_ref().ok());
        }
        answer
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
        self.played.clear();
    }
}

/// Prints the move, and the reply to ponder on.
pub fn announce(game: &Chess, report: Option<&Report<Move>>) {
    match &notation(game, report.map_or(&[], Report::line))[..] {
        [] => say!("bestmove 0000"),
        [mv] => say!("bestmove {mv}"),
        [mv, reply, ..] => say!("bestmove {mv} ponder {reply}"),
    }
}

fn show(game: &Chess, line: usize, report: &Report<Move>, time: Duration) {
    let score = match report.score().map(|it| (it.win_in(), it.loss_in(), it.value())) {
        Some((Some(plies), ..)) => format!("mate {}", plies.div_ceil(2)),
        Some((_, Some(plies), _)) => format!("mate -{}", plies / 2),
        Some((.., value)) => format!("cp {}", value as i32),
        // A forced move is not searched, and GUIs expect a score all the same.
        None => format!("cp {}", Material.evaluate(game, game.0.side_to_move() as Player) as i32),
    };
    let (depth, nodes, millis) = (report.depth(), report.nodes(), time.as_millis());
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    let moves = notation(game, report.line()).join(" ");
    say!(
        "info depth {depth} multipv {line} score {score} nodes {nodes} nps {speed} time {millis} pv {moves}"
    );
}

fn notation(start: &Chess, line: &[Move]) -> Vec<String> {
    start.spell(line, |board, mv| display_uci_move(board, mv).to_string())
}
