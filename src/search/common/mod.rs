//! What the game searches share. Each depth-first search adds only its recursion.

mod chance_sampling;
mod context;
mod depth;
mod game_length;
mod helpers;
mod iteration;
mod iterative_deepening;
mod move_picker;
mod node_info;
mod past;
mod request;
mod rolls;
mod root;
mod searcher;
mod stack_guard;
mod table;
mod ties;
mod time_manager;
mod value;

pub(crate) use self::chance_sampling::ChanceSampling;
pub(crate) use self::context::{Abort, Context, NodeType, check_moves, root_player};
pub(crate) use self::depth::{Depth, MAX_HEIGHT};
pub(crate) use self::helpers::{
    HelperResult, HelperSetup, Helpers, MainSearch, MainSearcher, run_helped, search_together,
};
use self::iteration::{Iteration, RootMove};
pub(crate) use self::iterative_deepening::Schedule;
use self::iterative_deepening::{IterativeDeepening, NumberedMoves};
pub(crate) use self::move_picker::{MovePicker, Rank, Ranks, rankable};
pub(crate) use self::node_info::{MoveHash, NodeInfo, Side};
pub(crate) use self::past::{CycleRule, KnownWin, Past, Played, ProvenWins, Repetition};
pub(crate) use self::request::{ProgressCallback, Request, best};
pub(crate) use self::root::{RootSearch, RootTask};
pub(crate) use self::searcher::{RootSearcher, Searcher};
use self::stack_guard::StackGuard;
pub(crate) use self::table::{DEFAULT_BYTES, TableBound, TableEntry, TableKey, TranspositionTable};
pub(crate) use self::ties::Ties;
pub(crate) use self::time_manager::{TimeManager, is_progress_due};
pub(crate) use self::value::{Inexact, PartialMean, Value};
