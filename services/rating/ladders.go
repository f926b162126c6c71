package rating

import (
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// ladder is one leaderboard: who is ranked on it, and by which rating.
type ladder struct {
	programs bool // instead of people
	practice bool // instead of the main rating

	// In rating_players: the column of that rating, and the condition that a row was on the ladder when last checked.
	column, listed string
}

var (
	peopleLadder   = ladder{column: "value", listed: "listed AND NOT program"}
	programsLadder = ladder{programs: true, column: "value", listed: "listed AND program"}
	practiceLadder = ladder{programs: true, practice: true, column: "practice_value", listed: "practice_listed"}

	ladders = map[ratingv1.Ladder]ladder{
		ratingv1.Ladder_LADDER_UNSPECIFIED:           peopleLadder,
		ratingv1.Ladder_LADDER_PROGRAMS:              programsLadder,
		ratingv1.Ladder_LADDER_PROGRAMS_AGAINST_BOTS: practiceLadder,
	}
)

// mainLadder returns the ladder on which a player's main rating is ranked.
func mainLadder(p player, user *clusterv1.User) ladder {
	if isProgram(p, user) {
		return programsLadder
	}
	return peopleLadder
}

// isProgram believes either source, since a replica of the first release, of any role, leaves the label out.
func isProgram(p player, user *clusterv1.User) bool { return p.program || user.GetProgram() }

// admits reports whether an account is of the kind that the ladder ranks, and neither deleted nor banned.
func (l ladder) admits(p player, user *clusterv1.User) bool {
	return mayBeListed(user) && isProgram(p, user) == l.programs
}

// lists is the condition l.listed, for a row that has been read.
func (l ladder) lists(p player) bool {
	if l.practice {
		return p.practiceListed
	}
	return p.listed && p.program == l.programs
}

func (l ladder) skill(p player) skill {
	if l.practice {
		return p.practice
	}
	return p.main
}

func (s *Service) requirements(l ladder) *ratingv1.Requirements {
	needs := &ratingv1.Requirements{Games: s.options.LeaderboardGames, ActiveDays: s.options.LeaderboardDays}
	if !l.practice {
		needs.Opponents = s.options.LeaderboardOpponents
	}
	return needs
}

// qualifies reports whether a player's games are enough, and recent enough, for a ladder.
func (s *Service) qualifies(l ladder, p player) bool {
	since := time.Now().UnixMilli() - int64(s.options.LeaderboardDays)*(24*time.Hour).Milliseconds()
	if l.practice {
		return p.practice.games >= s.options.LeaderboardGames && p.practiceTime >= since
	}
	return p.countedGames() >= s.options.LeaderboardGames && p.opponents >= s.options.LeaderboardOpponents && p.ratedTime >= since
}

// list notes which ladders a player's games qualify them for.
func (s *Service) list(p *player) {
	p.listed = s.qualifies(mainLadder(*p, nil), *p)
	p.practiceListed = p.program && s.qualifies(practiceLadder, *p)
}
