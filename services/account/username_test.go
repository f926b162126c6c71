package account

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func TestNamesInEveryScriptStayAsWritten(t *testing.T) {
	t.Parallel()
	for _, name := range []string{
		"Jo", "ana_b-c.9", "007", "José", "Nguyễn", "Straße", "Işıl", "İpek", "Hawaiʻi", "Ọlọ́run", "Νίκος", "Мар\u02BCяна",
		"李明", "佐々木", "ルーシー", "김민준", "प्रिया", "ज़ोया", "শ্রী_রাম", "தமிழ்", "น้ำ", "พี่น้อง", "ຄຳ", "မြို့တော်", "བསྒྲུབས", "ᏣᎳᎩ", "ნინო",
		"مُحَمَّد", "محمد99", "99محمد", "علي_٣", "דוד_7", "7דוד", "דָּוִד.", "علی\u200Cرضا", "ශ්\u200Dරී",
		strings.Repeat("é", 24), strings.Repeat("कि", 24), strings.Repeat("𠮷", 24), strings.Repeat("한", 24),
	} {
		for _, typed := range []string{name, norm.NFD.String(name), "\uFEFF \u200F" + name + "\u00A0\r\n"} {
			shown, err := parseUsername(typed)
			require.NoError(t, err, "%+q", typed)
			require.Equal(t, norm.NFC.String(name), shown)
			for _, again := range []string{typed, strings.ToUpper(typed), strings.ToLower(typed)} {
				require.Equal(t, nameKey(shown), nameKey(again), "%+q", again)
			}
		}
	}
}

func TestNamesAreTidied(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"Ａｎａ＿１\u3000": "Ana_1", "ｶﾞﾝ": "ガン", "𝐀na": "Ana", "soﬁa": "sofia", "a\u200Bn\u00ADa": "ana", "a\u200Dna": "ana",
		"\u202Eana": "ana", "ana\uFE0F": "ana", "ana\u3164": "ana", "a\u034Fna": "ana",
	} {
		shown, err := parseUsername(typed)
		require.NoError(t, err, "%+q", typed)
		require.Equal(t, want, shown)
	}
}

func TestBadNames(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{
		"", "  ", "a", "e\u0301", "मा", "\u3164\u3164", "a\u200B", strings.Repeat("a", 25), strings.Repeat("a", 60_000),
		"ana b", "ana\u00A0b", "an\na", "an\x00a", "ana@home", "<b>ana", "o'neil", "ana♥", "ana😀", "ana\u2800", "..", "_-_",
		"\u0301ana", "a1\u0301", "a\u20DDna", "jose\u0301\u0301", "za\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308",
		"abcאב", "مح\u0640مد", "علي٣۳",
	} {
		_, err := parseUsername(typed)
		require.True(t, refusal.BadUsername.Matches(err), "%+q", typed)
		require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl))
	}
}

func TestAHugeNameIsTurnedAwayUnread(t *testing.T) {
	t.Parallel()
	huge := strings.Repeat("\uFDFA", 20_000) // each is 18 letters in NFKC
	require.Less(t, len(nameKey(huge)), maxNameLength)
	require.NotEqual(t, nameKey("ana"), nameKey("ana"+strings.Repeat(" ", 60_000)+"b"))
	_, err := parseUsername(huge)
	require.ErrorContains(t, err, "2 to 24 characters")
}

func TestWaysToTypeOneName(t *testing.T) {
	t.Parallel()
	for _, ways := range [][]string{
		{"Νίκος", "ΝΙΚΟΣ", "νίκοσ"},
		{"Işıl", "IŞIL", "ışıl"},
		{"İpek", "ipek", "İPEK", "i\u0307pek"},
		{"Straße", "STRASSE", "STRAẞE"},
		{"Ștefan", "Ştefan"},
		{"علي", "علی"},
		{"علی\u200Cرضا", "علیرضا"},
		{"น้ำ", "น้\u0E4D\u0E32"},
	} {
		for _, way := range ways[1:] {
			require.Equal(t, nameKey(ways[0]), nameKey(way), way)
		}
	}
}

func passFor(a, b string) bool {
	return slices.ContainsFunc(nameShapes(a), func(shape string) bool { return slices.Contains(nameShapes(b), shape) })
}

func TestLookAlikes(t *testing.T) {
	t.Parallel()
	for _, names := range [][2]string{
		{"alice", "\u0430lice"},
		{"alice", "AIice"},
		{"alice", "a1ice"},
		{"alice", "ALlCE"},
		{"alice", "AL1CE"},
		{"Ian", "lan"},
		{"Ian", "1an"},
		{"Bill", "BiII"},
		{"bob", "b0b"},
		{"Ian", "Lan"},
		{"Ali", "A1i"},
		{"José", "J0sé"},
		{"OTTO", "0TT0"},
		{"Bob", "\u0412\u041E\u0412"},
		{"mike", "\u041C\u0406\u041A\u0415"},
		{"Tom", "\u0422om"},
		{"Anna", "\u0391\u039D\u039D\u0391"},
		{"coco", "\u0441\u043E\u0441\u043E"},
		{"martin", "rnartin"},
		{"Martin", "rnartin"},
		{"Zoë", "Zo\u0451"},
		{"María", "Marı\u0301a"},
		{"カナ", "力ナ"},
		{"แมว", "เเมว"},
	} {
		require.True(t, passFor(names[0], names[1]), "%+q", names)
	}
}

func TestHonestlyDifferentNames(t *testing.T) {
	t.Parallel()
	for _, names := range [][2]string{
		{"José", "Jose"},
		{"Müller", "Muller"},
		{"Peña", "Pena"},
		{"Ali", "All"},
		{"Bob", "Боб"},
		{"Ian", "Ján"},
		{"Martin", "Martín"},
		{"Mail", "Mall"},
		{"Lia", "Ila"},
		{"Anna", "Анна"},
		{"Anna", "Άννα"},
		{"Андрей", "Андреи"},
		{"ana.b", "ana_b"},
		{"ana.b", "anab"},
		{"player1", "player11"},
		{"player1", "playeri"},
		{"राम", "रमा"},
		{"ข้าว", "ขาว"},
		{"かき", "かぎ"},
	} {
		require.False(t, passFor(names[0], names[1]), "%+q", names)
	}
}

// Databases hold these values. If a new Unicode table changes one, the stored names need a migration.
func TestStoredFormsStayTheSame(t *testing.T) {
	t.Parallel()
	require.Equal(t, "jose\u0301_νικοσ_isil", nameKey("José_Νίκος_Isıl"))
	require.Equal(t, []string{"rnikelo"}, nameShapes("Mike10"))
	require.Equal(t, []string{"ali", "all"}, nameShapes("ALI"))
}

func TestEveryLetterFindsItsOtherCases(t *testing.T) {
	t.Parallel()
	for _, letters := range unicode.CaseRanges {
		for r := rune(letters.Lo); r <= rune(letters.Hi); r++ {
			if !unicode.IsLetter(r) {
				continue
			}
			name := string([]rune{r, r})
			require.Equal(t, nameKey(name), nameKey(strings.ToUpper(name)), "%U", r)
			require.Equal(t, nameKey(name), nameKey(strings.ToLower(name)), "%U", r)
		}
	}
}

func FuzzUsername(f *testing.F) {
	for _, seed := range []string{"Ana", " ΝΙΚΟΣ", "น้ำ", "علی\u200Cرضا", "e\u200D\u0301x", "ｶﾞﾝ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		shown, err := parseUsername(typed)
		if err != nil {
			return
		}
		require.Equal(t, nameKey(typed), nameKey(shown), "its owner could not log in")
		again, err := parseUsername(shown)
		require.NoError(t, err)
		require.Equal(t, shown, again)
	})
}
