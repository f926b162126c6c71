//go:build deploy && linux

package deploy_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestAlertsFireWhenTheyShould(t *testing.T) {
	t.Parallel()
	promtool := rig.New(t).Program("promtool")
	output(t, command(t, promtool, "check", "config", "deploy/prometheus/prometheus.yml"))
	output(t, command(t, promtool, "test", "rules", "deploy/prometheus/alerts_test.yml"))
}

// prometheus is the address of one.
type prometheus string

// startPrometheus runs the Compose file's configuration, with the stage's addresses in place of DNS.
func startPrometheus(t *testing.T, s *stage) prometheus {
	var config map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(read(t, "deploy/prometheus/prometheus.yml")), &config))
	job := config["scrape_configs"].([]any)[0].(map[string]any)
	dns := job["dns_sd_configs"].([]any)[0].(map[string]any)
	var targets []any
	for _, name := range dns["names"].([]any) {
		targets = append(targets, map[string]any{
			"targets": []string{s.addr(name.(string), fmt.Sprint(dns["port"]))}, "labels": map[string]any{"__meta_dns_name": name},
		})
	}
	delete(job, "dns_sd_configs")
	job["static_configs"] = targets
	config["global"] = map[string]any{"scrape_interval": "2s"}
	rules, err := filepath.Abs(filepath.Join(root, "deploy/prometheus", config["rule_files"].([]any)[0].(string)))
	require.NoError(t, err)
	config["rule_files"] = []string{rules}
	text, err := yaml.Marshal(config)
	require.NoError(t, err)

	addr := s.Addr()
	s.Process("prometheus", s.Program("prometheus"),
		"--config.file="+s.File("prometheus.yml", string(text)), "--storage.tsdb.path="+s.Dir(), "--web.listen-address="+addr).Launch()
	return prometheus(addr)
}

// query returns the labels of each series in the result.
func (p prometheus) query(expr string) (series []map[string]string, err error) {
	body, err := get("http://" + string(p) + "/api/v1/query?query=" + url.QueryEscape(expr))
	if err != nil {
		return nil, err
	}
	var reply struct {
		Data struct {
			Result []struct{ Metric map[string]string }
		}
	}
	err = json.Unmarshal([]byte(body), &reply)
	for _, result := range reply.Data.Result {
		series = append(series, result.Metric)
	}
	return series, err
}

// expressions lists what the alerts and the panels ask Prometheus.
func expressions(t *testing.T) (all []string) {
	type query struct{ Expr string }
	var alerts struct{ Groups []struct{ Rules []query } }
	require.NoError(t, yaml.Unmarshal([]byte(read(t, "deploy/prometheus/alerts.yml")), &alerts))
	var dashboard struct{ Panels []struct{ Targets []query } }
	require.NoError(t, json.Unmarshal([]byte(read(t, "deploy/grafana/dashboard.json")), &dashboard))
	var queries []query
	for _, group := range alerts.Groups {
		queries = append(queries, group.Rules...)
	}
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	for _, q := range queries {
		all = append(all, strings.ReplaceAll(q.Expr, "$__rate_interval", "1m"))
	}
	return all
}

// checkMonitoring has Prometheus scrape roles that have served a game.
func checkMonitoring(t *testing.T, s *stage) {
	p := startPrometheus(t, s)
	for _, role := range rig.Roles {
		s.Await("a scrape of "+role, func() error {
			up, err := p.query(`up{job="corazones", role="` + role + `"} == 1`)
			if err == nil && len(up) != 1 {
				err = fmt.Errorf("%d targets are up", len(up))
			}
			return err
		})
	}
	// A scrape that times out makes its series stale, so look at all there have been.
	body, err := get("http://" + string(p) + "/api/v1/series?match[]=" + url.QueryEscape(`{job="corazones"}`))
	require.NoError(t, err)
	var scraped struct{ Data []map[string]string }
	require.NoError(t, json.Unmarshal([]byte(body), &scraped))
	labelsOf := map[string][]string{}
	for _, series := range scraped.Data {
		labelsOf[series["__name__"]] = slices.Collect(maps.Keys(series))
	}

	for _, expr := range expressions(t) {
		_, err := p.query(expr)
		require.NoError(t, err)
		// Apart from functions and quoted values, only metrics have an underscore.
		metrics := matches(`\b(up|[a-z]+_\w+)\b(?:[^(]|$)`, regexp.MustCompile(`".*?"`).ReplaceAllString(expr, ""))
		require.NotEmpty(t, metrics, expr)
		groups := matches(`(\w+)`, strings.Join(matches(`by \((.*?)\)`, expr), " "))
		for _, metric := range metrics {
			labels := append(matches(`(\w+)[=!~]+"`, strings.Join(matches(metric+`\{(.*?)\}`, expr), " ")), groups...)
			if assert.Contains(t, slices.Collect(maps.Keys(labelsOf)), metric, expr) {
				assert.Subset(t, labelsOf[metric], labels, "the labels of %s, in %s", metric, expr)
			}
		}
	}

	documented := matches("`(corazones_\\w+)`", read(t, "docs/monitoring.md"))
	for metric := range labelsOf {
		if name := matches(`^(corazones_\w+?)(?:_bucket|_sum|_count)?$`, metric); name != nil {
			assert.Contains(t, documented, name[0], "docs/monitoring.md")
		}
	}
}
