use super::testing::checker;
use super::*;

fn start(has_secret_bids: bool) -> InTurns<Goofspiel> {
    InTurns::new(Goofspiel::new(4, has_secret_bids))
}

#[test]
fn the_rules_keep_their_secrets_and_forget_nothing() {
    for has_secret_bids in [false, true] {
        checker().hidden(&start(has_secret_bids)).unwrap();
    }
}

/// Those of OpenSpiel 2.0.2.
#[test]
fn it_has_its_published_figures() {
    let mut cfr = Cfr::new(start(true)).iterations(0);
    cfr.train(&Limits::none()).unwrap();
    let uniform = cfr.assess().unwrap();
    assert_eq!(uniform.information_sets(), 162);
    assert!((uniform.exploitability() - 0.708333).abs() < 5e-7, "{uniform:?}");

    let mut cfr = cfr.iterations(1000).target(0.001);
    cfr.train(&Limits::none()).unwrap();
    let solved = cfr.assess().unwrap();
    assert!(solved.value().abs().max(solved.exploitability()) <= 0.001, "{solved:?}");
}

#[test]
fn a_bot_that_does_not_mix_loses_every_game() {
    struct MatchThePrize;
    impl<G: Game<Move = u8>> Search<G> for MatchThePrize {
        fn search(&mut self, game: &G, _: &Limits) -> Result<Report<u8>, plywise::Error> {
            Ok(Report::new(game.legal_moves().into_iter().max().unwrap()))
        }
    }
    let assessment =
        BestResponse::new(start(true)).against_moves(MatchThePrize, &Limits::none(), 1);
    assert_eq!(assessment.unwrap().best_responses(), [1.0, 1.0]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn with_open_bids_the_search_is_hard_to_exploit() {
    let response = BestResponse::new(start(false));
    let assessment = response.against_shares(SimultaneousMcts::new(0), &Limits::nodes(20_000));
    assert!(assessment.as_ref().unwrap().exploitability() < 0.1, "{assessment:?}");
}

/// Every search then begins at the first turn, so one tree can answer for all positions.
#[test]
fn with_secret_bids_the_search_is_hard_to_exploit() {
    struct NeverReset(SimultaneousMcts<Goofspiel>);
    impl Search<InTurns<Goofspiel>> for NeverReset {
        fn search(
            &mut self,
            game: &InTurns<Goofspiel>,
            limits: &Limits,
        ) -> Result<Report<u8>, plywise::Error> {
            self.0.search(game, limits)
        }
    }
    let mut search = NeverReset(SimultaneousMcts::new(0));
    search.search(&start(true), &Limits::nodes(100_000)).unwrap();
    let assessment = BestResponse::new(start(true)).against_shares(search, &Limits::nodes(0));
    assert!(assessment.as_ref().unwrap().exploitability() < 0.1, "{assessment:?}");
}
