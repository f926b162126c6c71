package account

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// A program that registers or else logs in does so on USERNAME_TAKEN, and so still reaches an account that
// had its name before it was reserved.
var errNameReserved = refusal.UsernameTaken.
	New("This username is reserved, since it could pass for the staff, the system or one of its bots; choose another, or log in if it is yours.").
	With(map[string]string{"reserved": "true"})

// The words are in English, Spanish and Greek, as the browser client is.
const (
	// staffTitles mean nothing else, so they are refused as a separate part of any name too: ana_admin.
	staffTitles = `admin administrator sysadmin sysop moderator administrador administradora moderador moderadora
		διαχειριστής διαχειρίστρια συντονιστής συντονίστρια`
	// reservedWords are free beside an ordinary word: solar_system, rey_de_corazones.
	reservedWords = `admins administration moderators moderation mod mods staff support helpdesk operator official webmaster
		system server root corazones deletedplayer deleteduser deletedaccount
		administración moderación soporte operador operadora oficial sistema servidor cuentaeliminada
		διαχείριση υποστήριξη προσωπικό σύστημα διακομιστής πρώηνπαίκτης
		bot μποτ mistral levante sirocco zephyr cierzo siroco poniente μελτέμι λεβάντες όστρια ζέφυρος`
	// qualifiers are free alone, and do not make a reserved word anybody's own: TheAdmin, easy_bot.
	qualifiers = `the real team head super game site chat help tech online hearts message notice equipo ομάδα
		easy medium expert fácil medio experto εύκολο μέτριο δύσκολο`
)

var (
	staffTitle   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + anyOf(staffTitles) + `$`) })
	reservedName = sync.OnceValue(func() *regexp.Regexp {
		reserved, qualifier := anyOf(staffTitles+" "+reservedWords), anyOf(qualifiers)
		return regexp.MustCompile(`^` + qualifier + `*(` + reserved + qualifier + `*)+$`)
	})
	// People number the programs that they write, and no bot of ours has a number.
	numberedProgram = regexp.MustCompile(`^(?i:bot)[_.-]?[0-9]+$`)

	// Against so few words a looser likeness is affordable than between two people's names.
	looseLikeness = strings.NewReplacer("l", "i", "3", "e", "4", "a", "5", "s", "7", "t")
)

// isReserved reports whether a name passes for the staff, the system, the product or one of its bots.
func isReserved(name string) bool {
	if numberedProgram.MatchString(name) {
		return false
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(separators, r) })
	return readsAs(reservedName(), strings.Join(parts, "")) ||
		slices.ContainsFunc(parts, func(part string) bool { return readsAs(staffTitle(), part) })
}

// readsAs tries text with and without the digits at its ends, since each may be a number or stand for a letter.
func readsAs(words *regexp.Regexp, text string) bool {
	for _, start := range []string{text, strings.TrimLeftFunc(text, unicode.IsDigit)} {
		for rest := []rune(start); len(rest) > 0; rest = rest[:len(rest)-1] {
			if slices.ContainsFunc(looseShapes(string(rest)), words.MatchString) {
				return true
			}
			if !unicode.IsDigit(rest[len(rest)-1]) {
				break
			}
		}
	}
	return false
}

func looseShapes(text string) []string {
	shapes := nameShapes(text)
	for i, shape := range shapes {
		shapes[i] = looseLikeness.Replace(withoutAccents(shape))
	}
	return shapes
}

// anyOf returns a pattern for the shapes of some words. A Greek capital has other look-alikes than its small letter.
func anyOf(words string) string {
	var shapes []string
	for word := range strings.FieldsSeq(words) {
		for _, written := range []string{word, cases.Title(language.Und).String(word), strings.ToUpper(word)} {
			for _, shape := range looseShapes(written) {
				shapes = append(shapes, regexp.QuoteMeta(shape))
			}
		}
	}
	slices.Sort(shapes)
	return `(?:` + strings.Join(slices.Compact(shapes), "|") + `)`
}
