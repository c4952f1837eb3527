//! `Sampling`, on a card game whose odds can be counted.

mod duel;
mod fairness;
mod limits;
mod ties;
