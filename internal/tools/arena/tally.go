package arena

import (
	"math"
	"time"
)

const (
	winShares   = 12 // divides evenly among one to four winners
	aheadShares = 8  // two for each of the four pairs of neighbours
)

// outcome is what each player did in both seatings of one deal. It is all whole
// numbers, so that sums do not depend on the order in which workers finish.
type outcome struct {
	hands                             int
	points, wins, ahead, moons, moves [2]int
	pointsWithoutMoons                [2]int
}

// tally adds up outcomes. The deal is the unit of sampling, because its two seatings share their luck.
type tally struct {
	deals, hands               int
	difference, withoutMoons   ratio
	points, wins, ahead, moons [2]ratio
	moves                      [2]int
	cpu                        [2]time.Duration
}

func (t *tally) add(o outcome) {
	t.deals++
	t.hands += o.hands
	t.difference.add(o.points[0]-o.points[1], 2*o.hands)
	t.withoutMoons.add(o.pointsWithoutMoons[0]-o.pointsWithoutMoons[1], 2*(o.hands-o.moons[0]-o.moons[1]))
	for i := range 2 {
		t.points[i].add(o.points[i], 2*o.hands)
		t.wins[i].add(o.wins[i], 2*winShares)
		t.ahead[i].add(o.ahead[i], 2*aheadShares)
		t.moons[i].add(o.moons[i], o.hands)
		t.moves[i] += o.moves[i]
	}
}

func (t *tally) report(m *Match) Report {
	r := Report{Hands: t.hands, Seed: m.Seed}
	if m.WholeGames {
		r.Games = 2 * t.deals
	}
	r.Difference, r.Interval = t.difference.estimate()
	r.WithoutMoons.Hands = t.hands - int(t.moons[0].x+t.moons[1].x)
	if r.WithoutMoons.Hands > 0 {
		r.WithoutMoons.Difference, r.WithoutMoons.Interval = t.withoutMoons.estimate()
	}
	for i := range r.Players {
		p := &r.Players[i]
		p.Name, p.Moons = m.Players[i].String(), int(t.moons[i].x)
		p.MoonShare, p.MoonInterval = t.moons[i].estimate()
		p.PointsPerHand, p.PointsInterval = t.points[i].estimate()
		p.WinShare, p.WinInterval = t.wins[i].estimate()
		p.AheadShare, p.AheadInterval = t.ahead[i].estimate()
		p.CPUMillisPerMove = t.cpu[i].Seconds() * 1000 / float64(t.moves[i])
	}
	return r
}

// ratio estimates Σx/Σy from two or more independent pairs. It is a plain mean
// when y never varies, and allows for games of different lengths when it does.
type ratio struct{ n, x, y, xx, xy, yy float64 }

func (r *ratio) add(x, y int) {
	r.n++
	r.x += float64(x)
	r.y += float64(y)
	r.xx += float64(x * x)
	r.xy += float64(x * y)
	r.yy += float64(y * y)
}

// estimate returns the ratio and half the width of its 95% interval.
func (r *ratio) estimate() (value, interval float64) {
	value = r.x / r.y
	residue := max(r.xx-2*value*r.xy+value*value*r.yy, 0)
	return value, student(r.n-1) * math.Sqrt(residue*r.n/(r.n-1)) / r.y
}

// student returns the 97.5th percentile of Student's t, to within 1%.
func student(freedom float64) float64 {
	if freedom < 4 {
		return [...]float64{12.706, 4.303, 3.182}[int(freedom)-1]
	}
	return 1.96 + 2.372/freedom + 2.823/(freedom*freedom) + 2.556/(freedom*freedom*freedom)
}
