package model

const (
	// Units is the width of the hidden layer. The first half add to a score, and the rest take from it.
	Units = 32
	// NetUnit is the difference in a net's output that makes an option e times as likely.
	NetUnit = 4 * Unit

	// PositionInputs is how many small numbers describe a position.
	PositionInputs = 12
	// CardInputs is how many describe a card in it.
	CardInputs = 6

	ones  = 0x0001_0001_0001_0001
	signs = ones << 15
)

// Row is a number for each hidden unit. They are packed four to a word, so that one addition serves four units.
type Row [Units / 4]uint64

// Net is a neural network with one hidden layer of rectified units. Each input picks a row, and the
// layer is their sum.
type Net struct {
	Position [PositionInputs][256]Row
	Card     [CardInputs][256]Row
}

// Pack returns weights as a row.
func Pack(weights *[Units]int8) (r Row) {
	for i := range r {
		w := weights[4*i:][:4]
		r[i] = uint64(int64(w[0]) + int64(w[1])<<16 + int64(w[2])<<32 + int64(w[3])<<48)
	}
	return r
}

// Layer returns the part of the hidden layer that all of a position's cards share. A unit's top bit
// is set if it is not negative.
func (n *Net) Layer(layer *Row, position *[PositionInputs]uint8) {
	var a, b, c, d, e, f, g, h uint64 = signs, signs, signs, signs, signs, signs, signs, signs
	for i, value := range position {
		r := &n.Position[i][value]
		a, b, c, d, e, f, g, h = a+r[0], b+r[1], c+r[2], d+r[3], e+r[4], f+r[5], g+r[6], h+r[7]
	}
	*layer = Row{a, b, c, d, e, f, g, h}
}

// Score returns the net's output for a card. It is unrolled because playouts spend much of their time here.
func (n *Net) Score(layer *Row, card *[CardInputs]uint8) int {
	a, b, c := &n.Card[0][card[0]], &n.Card[1][card[1]], &n.Card[2][card[2]]
	d, e, f := &n.Card[3][card[3]], &n.Card[4][card[4]], &n.Card[5][card[5]]
	word := func(i int) uint64 {
		x := layer[i] + a[i] + b[i] + c[i] + d[i] + e[i] + f[i]
		positive := x & signs
		return x & (positive - positive>>15)
	}
	// The multiplication sums a word's four units into its highest.
	return int((word(0)+word(1)+word(2)+word(3))*ones>>48) - int((word(4)+word(5)+word(6)+word(7))*ones>>48)
}

// Slopes returns how the score of a card changes with each unit: by 1, by −1, or not at all.
func (n *Net) Slopes(layer *Row, card *[CardInputs]uint8) (slopes [Units]float32) {
	for i, x := range layer {
		for input, value := range card {
			x += n.Card[input][value][i]
		}
		for k := range 4 {
			slopes[4*i+k] = float32(int(x>>(16*k+15)&1) * (1 - i/4*2))
		}
	}
	return slopes
}
