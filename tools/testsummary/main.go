// Command testsummary runs go test with its arguments, and ends by saying what was skipped and why. Without -v,
// go test itself says nothing of a skip.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// optionalTest needs data that is not in the repository, so it is the one test that CI may skip.
const optionalTest = "TestReferenceHands"

var (
	verboseOnly = regexp.MustCompile(`^(=== |\s*--- (PASS|SKIP))`)
	location    = regexp.MustCompile(`^\s*\S+\.go:\d+: `)
)

// event is a line of go test -json.
type event struct{ Action, Package, Test, Output string }

// skips has the names of the skipped tests by reason, and then by package.
type skips map[string]map[string][]string

func main() {
	log.SetFlags(0)
	cmd := exec.Command("go", append([]string{"test", "-json"}, os.Args[1:]...)...)
	cmd.Stderr = os.Stderr
	events, err := cmd.StdoutPipe()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		log.Fatal(err)
	}
	skipped, err := relay(os.Stdout, events, slices.Contains(os.Args, "-v"))
	if err != nil {
		log.Fatal(err)
	}
	err = cmd.Wait()
	if required := skipped.print(os.Stdout); required && os.Getenv("CI") != "" {
		log.Fatalf("CI may skip only %s.", optionalTest)
	} else if err != nil {
		os.Exit(1)
	}
}

// relay prints one line for a package that passes, and the output of one that fails.
func relay(out io.Writer, events io.Reader, verbose bool) (skips, error) {
	skipped, held := skips{}, map[string][]event{}
	for decoder := json.NewDecoder(events); decoder.More(); {
		var e event
		if err := decoder.Decode(&e); err != nil {
			return nil, err
		}
		switch lines := held[e.Package]; {
		case e.Action == "output" && !verboseOnly.MatchString(e.Output):
			held[e.Package] = append(lines, e)
		case e.Action == "skip" && e.Test != "":
			skipped.add(e, lines)
			held[e.Package] = slices.DeleteFunc(lines, func(line event) bool { return line.Test == e.Test })
		case verbose || e.Test != "":
		case e.Action == "pass" || e.Action == "skip":
			fmt.Fprint(out, lines[len(lines)-1].Output)
		case e.Action == "fail":
			for _, line := range lines {
				fmt.Fprint(out, line.Output)
			}
		}
		if verbose || e.Action == "build-output" {
			fmt.Fprint(out, e.Output)
		}
	}
	return skipped, nil
}

// add takes the last thing that a test logged as its reason.
func (s skips) add(skip event, lines []event) {
	reason := "no reason is given"
	for _, line := range lines {
		if line.Test == skip.Test && location.MatchString(line.Output) {
			reason = strings.TrimSpace(location.ReplaceAllString(line.Output, ""))
		}
	}
	if s[reason] == nil {
		s[reason] = map[string][]string{}
	}
	name := strings.TrimPrefix(skip.Package, "github.com/corazones-online/corazones/")
	s[reason][name] = append(s[reason][name], skip.Test)
}

// print reports whether any test but the optional one was skipped.
func (s skips) print(out io.Writer) (required bool) {
	if runtime.GOOS != "linux" {
		fmt.Fprintln(out, "\nNot built, since they need Linux: the tests of real processes, faults and abuse.")
	} else if len(s) == 0 {
		fmt.Fprintln(out, "\nNothing was skipped.")
	}
	for _, reason := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintf(out, "\nSkipped (%s):\n", reason)
		for _, name := range slices.Sorted(maps.Keys(s[reason])) {
			tests := s[reason][name]
			which := slices.Min(tests)
			if len(tests) > 1 {
				which += fmt.Sprintf(" and %d more", len(tests)-1)
			}
			fmt.Fprintf(out, "  %s: %s\n", name, which)
			required = required || which != optionalTest
		}
	}
	return required
}
