package account

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const (
	minNameLength = 2
	maxNameLength = 24
	// maxTypedBytes is more than any name has. Longer text is not normalised: NFKC can make it eleven times
	// longer, and a request full of it would cost more than a password hash.
	maxTypedBytes = 2 << 10
	// Burmese and Tibetan put five marks on a letter. Many more would spill over the lines around it.
	maxMarks   = 6
	separators = "_-."
	// The zero-width non-joiner and joiner are part of the spelling in Persian and in Indic scripts.
	joiners = "\u200C\u200D"
)

var (
	// The stock username profiles add the bidi rule, which refuses an Arabic name that starts with a digit.
	identifier = precis.NewIdentifier()

	// NFKC splits the Thai and Lao vowel AM, which every keyboard types as one letter.
	rejoinAM = strings.NewReplacer("\u0E4D\u0E32", "\u0E33", "\u0ECD\u0EB2", "\u0EB3")

	// Letters that are one letter on different keyboards, in NFD.
	sameLetters = strings.NewReplacer(
		"i\u0307", "i", "ı", "i", // Turkish pairs I with ı, and İ with i
		"\u0326", "\u0327", // Romanian ș and ț, with a comma or a cedilla
		"\u06CC", "\u064A", "\u06A9", "\u0643", // Persian and Arabic yeh and kaf
	)
)

// parseUsername returns a new name as it will be shown, or the refusal that it earns.
func parseUsername(typed string) (string, error) {
	if len(typed) > maxTypedBytes {
		return "", refusal.BadUsername.New("Choose a username of %d to %d characters.", minNameLength, maxNameLength)
	}
	name := tidyName(typed, joiners)
	if _, err := identifier.String(norm.NFKC.String(name)); err != nil {
		name = tidyName(typed, "") // any joiners are strays
	}
	var length, marks int
	var base rune
	for _, r := range name {
		switch {
		case strings.ContainsRune(joiners, r):
		case unicode.IsMark(r):
			if marks++; marks > maxMarks || !unicode.IsLetter(base) {
				return "", refusal.BadUsername.New("Put each accent or other mark on a letter, and at most %d on one.", maxMarks)
			}
		case unicode.IsLetter(r), unicode.IsDigit(r), strings.ContainsRune(separators, r):
			length, marks, base = length+1, 0, r
		case unicode.IsSpace(r):
			return "", refusal.BadUsername.New(`A username cannot have a space in it; use "_", "-" or "." instead.`)
		default:
			return "", refusal.BadUsername.New(`A username cannot have %q in it; use letters, digits, "_", "-" or ".".`, r)
		}
	}
	switch _, err := identifier.String(norm.NFKC.String(name)); {
	case length < minNameLength || length > maxNameLength:
		return "", refusal.BadUsername.New("Choose a username of %d to %d characters; this one has %d.", minNameLength, maxNameLength, length)
	case strings.Trim(name, separators) == "":
		return "", refusal.BadUsername.New("Put a letter or a digit in the username.")
	case err != nil:
		return "", refusal.BadUsername.New("The username has a decorative or incomplete letter, or two kinds of Arabic digits; write it plainly.")
	case repeatsMark(name):
		return "", refusal.BadUsername.New("A letter of the username has the same mark twice; type it once.")
	case mixesDirections(name):
		return "", refusal.BadUsername.New("Write the username in left-to-right letters or in right-to-left ones, not both.")
	}
	return name, nil
}

// tidyName undoes what keyboards and pasting do to a name: wide and decomposed letters, outer spaces,
// and invisible characters other than those to keep.
func tidyName(typed, keep string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) && !strings.ContainsRune(keep, r) {
			return -1
		}
		return r
	}, typed)
	return rejoinAM.Replace(norm.NFKC.String(strings.TrimSpace(visible)))
}

// repeatsMark finds a mark that would be drawn on top of itself, and so not be seen.
func repeatsMark(name string) bool {
	var previous rune
	for _, r := range norm.NFD.String(name) {
		if r == previous && unicode.IsMark(r) {
			return true
		}
		previous = r
	}
	return false
}

// mixesDirections finds a name that would be drawn in the same way with its parts in another order.
func mixesDirections(name string) bool {
	has := func(classes ...bidi.Class) bool {
		return strings.ContainsFunc(name, func(r rune) bool {
			properties, _ := bidi.LookupRune(r)
			return slices.Contains(classes, properties.Class())
		})
	}
	return has(bidi.L) && has(bidi.R, bidi.AL)
}

// nameKey is the same for every way of typing one name. Keys are stored, so a change here needs a migration.
func nameKey(typed string) string {
	if len(typed) > maxTypedBytes {
		return "\xff" // not UTF-8, so it is no name's key and starts none
	}
	var key strings.Builder
	var greek bool
	for _, r := range foldCase(tidyName(typed, "")) {
		if !unicode.IsMark(r) {
			greek = unicode.Is(unicode.Greek, r)
		} else if greek {
			continue // Greek drops its accents in capitals
		}
		key.WriteRune(r)
	}
	return sameLetters.Replace(key.String())
}

// nameShapes returns, in order, the ways in which a reader may take a name. Names that share one pass for
// each other. One shape would not do: I looks like l and is the capital of i, yet Ali does not look like All.
// Shapes are stored too.
func nameShapes(name string) []string {
	written := confusables.Skeleton(tidyName(name, ""))
	shapes := []string{written, confusables.Skeleton(nameKey(name))}
	// Among capitals an upright stroke, which the skeleton writes as l, reads as I.
	if capitals := strings.ReplaceAll(written, "l", "I"); !strings.ContainsFunc(capitals, unicode.IsLower) {
		shapes = append(shapes, capitals)
	}
	for i, shape := range shapes {
		shapes[i] = confusables.Skeleton(foldCase(shape))
	}
	slices.Sort(shapes)
	return slices.Compact(shapes)
}

// foldCase returns text in NFD, and without case. Folding alone would swap the cases of Cherokee.
func foldCase(text string) string {
	return norm.NFD.String(strings.ToLower(cases.Fold().String(norm.NFD.String(text))))
}
