package engine

import "errors"

// The reasons for which a move is refused. A refused move changes nothing.
var (
	// ErrNotYourTurn also answers a move in the wrong phase, and a second pass.
	ErrNotYourTurn          = errors.New("it is not your turn to make that move")
	ErrCardNotHeld          = errors.New("you can only pass or play a card that you hold")
	ErrMustPassThree        = errors.New("you must pass exactly three different cards")
	ErrMustLeadTwoOfClubs   = errors.New("you must lead the two of clubs to the first trick")
	ErrMustFollowSuit       = errors.New("you must follow suit while you hold a card of the suit that was led")
	ErrNoPointsOnFirstTrick = errors.New("you cannot play a heart or the queen of spades on the first trick while you hold another card")
	ErrHeartsNotBroken      = errors.New("you cannot lead a heart before hearts are broken while you hold another suit")
	ErrGameOver             = errors.New("no move can be made once the game is over")
)

// ErrHandNotOver is what [Game.NextHand] returns while cards remain to be played.
var ErrHandNotOver = errors.New("the next hand cannot be dealt until this one has been played out")
