"""`chess --uci`, as python-chess and the arena meet it. `.ci/uci` builds both, and runs this."""

import json
import os
import random
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess
import chess.engine
from chess.engine import Limit, Mate

EXAMPLES = Path(os.environ["PLYWISE_EXAMPLES"])
ENGINE = [EXAMPLES / "chess", "--uci"]
# Morphy's problem: only Ra6 mates in two.
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


class PythonChess(unittest.TestCase):
    """The client raises an error for an illegal move, and logs any line that it cannot read."""

    def setUp(self):
        self.enterContext(self.assertNoLogs("chess.engine", "WARNING"))
        self.engine = self.enterContext(chess.engine.SimpleEngine.popen_uci(ENGINE, timeout=120))

    def test_it_offers_its_options_and_quits_when_told(self):
        self.assertLessEqual({"Hash", "MultiPV", "Ponder", "Threads"}, set(self.engine.options))
        self.engine.configure({"Hash": 1, "Threads": 2, "Move Overhead": 0})
        self.assertEqual(self.engine.play(chess.Board(MORPHY), Limit(depth=4)).move.uci(), "a1a6")
        self.engine.quit()
        self.assertEqual(self.engine.returncode.result(), 0)

    def test_the_size_of_its_table_changes_the_search(self):
        def nodes(mebibytes):
            self.engine.configure({"Hash": mebibytes})
            # Pawn endings are full of transpositions.
            board = chess.Board("4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1")
            return self.engine.analyse(board, Limit(depth=10), game=mebibytes)["nodes"]

        self.assertNotEqual(nodes(1), nodes(64))

    def test_mates_are_counted_in_moves_for_both_sides(self):
        board = chess.Board(MORPHY)
        self.assertEqual(self.engine.analyse(board, Limit(mate=2))["score"].relative, Mate(2))
        board.push_uci("a1a6")
        self.assertEqual(self.engine.analyse(board, Limit(depth=4))["score"].relative, Mate(-1))

    def test_whole_games_on_a_clock_with_pondering(self):
        dice = random.Random(1)
        for game in range(2):
            board = chess.Board()
            while not board.is_game_over():
                clock = Limit(white_clock=0.1, black_clock=0.1, remaining_moves=20)
                result = self.engine.play(board, clock, ponder=True, game=game)
                board.push(result.move)
                if not board.is_game_over():
                    is_hit = result.ponder and dice.random() < 0.5
                    board.push(result.ponder if is_hit else dice.choice(list(board.legal_moves)))
            self.assertGreater(board.ply(), 2)

    def test_several_lines_are_the_best_moves_in_order(self):
        board = chess.Board("4k3/8/8/2q1r1n1/1P1P3P/8/8/K7 w - - 0 1")
        lines = self.engine.analyse(board, Limit(depth=3), multipv=3)
        scores = [line["score"].relative for line in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))
        self.assertEqual([line["depth"] for line in lines], [3, 3, 3])
        self.assertEqual(len({line["pv"][0] for line in lines}), 3)
        self.assertEqual(lines[0]["pv"][0].to_square, chess.C5)

    def test_an_endless_analysis_stops_when_told(self):
        for lines in [1, 2]:
            with self.engine.analysis(chess.Board(), multipv=lines) as analysis:
                next(info for info in analysis if info["depth"] >= 3)
                analysis.stop()
                self.assertEqual(analysis.wait().move, analysis.multipv[0]["pv"][0])

    def test_only_the_given_moves_are_searched_castling_and_promotion_among_them(self):
        board = chess.Board("4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1")
        for name in ["e1g1", "e1c1", "b7b8n", "e5d6"]:
            move = chess.Move.from_uci(name)
            self.assertEqual(self.engine.play(board, Limit(depth=2), root_moves=[move]).move, move)

    def test_it_knows_the_moves_played_and_saves_itself_by_repetition(self):
        board = chess.Board("7k/8/8/8/8/8/q7/6NK w - - 0 1")
        self.assertLess(self.engine.analyse(board, Limit(depth=3))["score"].relative.score(), -300)
        for name in ["g1f3", "h8g8", "f3g1", "g8h8"] * 2:
            board.push_uci(name)
        info = self.engine.analyse(board, Limit(depth=3))
        self.assertEqual((info["pv"][0].uci(), info["score"].relative.score()), ("g1f3", 0))

    def test_a_drawn_position_that_nobody_has_claimed_still_gets_a_move(self):
        for fen in ["8/8/8/4k3/8/8/8/K7 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 120 90"]:
            board = chess.Board(fen)
            board.push(next(iter(board.legal_moves)))
            self.assertIn(self.engine.play(board, Limit(depth=2)).move, board.legal_moves)


def answers(text):
    done = subprocess.run(ENGINE, input=text, capture_output=True, timeout=120, check=True)
    return done.stdout.decode().splitlines()


def moves(text):
    return [line.split()[1] for line in answers(text) if line.startswith("bestmove")]


class RawLines(unittest.TestCase):
    def test_unknown_words_are_skipped(self):
        text = b"\xef\xbb\xbfisready\r\n\n \t \njoho  isready\n\xff\x00\nstop\nponderhit\ndebug on\n"
        self.assertEqual(answers(text + b"x" * 3_000_000 + b" isready\nisready"), ["readyok"] * 3)

    def test_any_line_break_will_do(self):
        for end in [b"\r", b"\n\r", b"\r\n"]:
            self.assertEqual(moves(b"position fen " + MORPHY.encode() + end + b"go depth 3" + end), ["a1a6"])

    def test_a_malformed_line_changes_nothing(self):
        for line in [
            "position",
            "position fen 8/8/8/8/8/8/8/8 w - - 0 1",
            "position fen nonsense",
            "position startpos moves e2e4 e2e4",
            "position startpos moves é2é4",
            "setoption name Hash value -1",
            "setoption name Colour value red",
            "go depth",
            "go wtime soon",
        ]:
            with self.subTest(line):
                said = answers(f"position fen {MORPHY}\n{line}\ngo depth 3 quickly\n".encode())
                self.assertTrue(said[0].startswith("info string ignored"), said)
                self.assertEqual([it.split()[1] for it in said if "bestmove" in it], ["a1a6"])

    def test_each_go_has_one_move(self):
        text = b"go infinite\nstop\nstop\ngo ponder\nponderhit\ngo\ngo wtime -5 btime 0\ngo infinite\n"
        self.assertEqual(len(moves(text)), 5)

    def test_a_move_is_held_back_while_it_ponders_even_if_it_has_found_mate(self):
        with subprocess.Popen(ENGINE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

            def until(word, line):
                print(line, file=engine.stdin, flush=True)
                said = ""
                while word not in said:
                    said += next(engine.stdout)
                return said

            said = until("score mate 2", f"position fen {MORPHY}\ngo ponder wtime 9000 btime 9000")
            self.assertNotIn("bestmove", said + until("readyok", "isready"))
            self.assertIn("bestmove a1a6", until("bestmove", "ponderhit"))

    def test_a_finished_game_has_the_null_move(self):
        self.assertEqual(moves(b"position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 1\n"), ["0000"])


class Arena(unittest.TestCase):
    COMMAND = (EXAMPLES / "arena", "--game", "chess", "--games", "2", "--json")

    def test_an_outside_engine_plays_whole_games(self):
        outside = f"uci:{ENGINE[0]},arg=--uci,option.Hash=1,clock=1h,depth=2,name=outside"
        done = subprocess.run([*self.COMMAND, outside, "random"], capture_output=True, check=True)
        row = json.loads(done.stdout.splitlines()[0])
        self.assertEqual((row["contender"], row["wins"], row["forfeits"]), ("outside", 2, 0))
        self.assertGreater(row["nodes_per_move"], 10)

    def test_a_killed_arena_leaves_no_engine(self):
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder, "engine")
            script.write_text("echo started >&2; sleep 100; echo survived >&2")
            command = [*self.COMMAND, f"uci:sh,arg={script}", "random"]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as arena:
                self.assertEqual(arena.stderr.readline(), "started\n")
                arena.send_signal(signal.SIGKILL)
                # The engine shares this pipe, which ends when its last writer does.
                self.assertEqual(arena.stderr.read(), "")
