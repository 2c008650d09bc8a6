package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/proxy"
	"google.golang.org/protobuf/proto"

	"github.com/masker/masker/reports"
)

// Temporal's default limits on one history.
const maxEvents, maxBytes = 51_200, 50 << 20

func (s *site) history(id string) *history.History {
	s.t.Helper()
	h := &history.History{}
	for events := s.client.GetWorkflowHistory(s.t.Context(), id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		check(s.t, err)
		h.Events = append(h.Events, event)
	}
	return h
}

// unseal returns the text of all payloads in a message. Each must open with the key, since a search would miss what is
// only compressed.
func (s *site) unseal(message proto.Message) (text string) {
	s.t.Helper()
	open := func(_ *proxy.VisitPayloadsContext, payloads []*common.Payload) ([]*common.Payload, error) {
		for _, p := range payloads {
			var content json.RawMessage
			// The server itself notes that it has called off an activity that no worker had.
			if err := sealer(s.key).FromPayload(p, &content); err != nil && string(p.GetData()) != `"ACTIVITY_ID_NOT_STARTED"` {
				return nil, fmt.Errorf("%w: %q", err, p.GetData())
			}
			text += string(content)
		}
		return payloads, nil
	}
	check(s.t, proxy.VisitPayloads(s.t.Context(), message, proxy.VisitPayloadsOptions{SkipSearchAttributes: true, Visitor: open}))
	return text
}

// scheduled counts the events of a history that its workflow has caused. Timeouts on a loaded machine add others.
func scheduled(h *history.History) int {
	return len(slices.DeleteFunc(slices.Clone(h.Events), func(e *history.HistoryEvent) bool {
		return strings.HasPrefix(e.GetEventType().String(), "WorkflowTask")
	}))
}

func TestHistoriesStaySmallForTenThousandParts(t *testing.T) {
	t.Parallel()
	const few, many = 4, 24
	s := newSite(t, sharedServer(t), "")
	s.startWorker(4)
	s.submit().ends(t, reports.Done)
	eventually(t, "the index", func() bool { return len(s.workflows(jobName)) == 1 })
	small := s.history(s.workflows(jobName)[0])

	s = newSite(t, s.temporal, "")
	s.load(strings.Replace(rules, "block_range, parts: 4", "hash, parts: 24", 1))
	s.startWorker(4)
	s.submit().ends(t, reports.Done)
	eventually(t, "the index", func() bool { return len(s.workflows(jobName)) == 1 && len(s.workflows(partName)) >= many })
	large := s.history(s.workflows(jobName)[0])

	events := len(large.Events) + (scheduled(large)-scheduled(small))*10_000/(many-few)
	size := proto.Size(large) + (proto.Size(large)-proto.Size(small))*10_000/(many-few)
	if events > maxEvents/100 || size > maxBytes/5 {
		t.Errorf("a job of 10,000 parts would have %d events in %d bytes", events, size)
	}
	for _, id := range s.workflows(partName) {
		if h := s.history(id); scheduled(h) != 5 || proto.Size(h) > 16<<10 {
			t.Errorf("a part has %d events in %d bytes", len(h.Events), proto.Size(h))
		}
	}
}

func TestTemporalSeesNoSecret(t *testing.T) {
	t.Parallel()
	s := newSite(t, sharedServer(t), `
database: postgres://dba:hunter2@nowhere.invalid/crm
streams: 1
post_scripts: [{sql: "SELECT confidential FROM person"}]`)
	s.startWorker(1)
	g := s.gate(1450)
	c := s.submit()
	g.reached()
	var seen []proto.Message
	for _, workflowType := range []string{jobName, partName} {
		eventually(t, "a heartbeat", func() bool {
			return slices.ContainsFunc(s.workflows(workflowType), func(id string) bool {
				state, err := describe(t.Context(), s.client, id, "")
				check(t, err)
				seen = append(seen, state)
				return len(state.GetPendingActivities()) > 0 && state.GetPendingActivities()[0].GetHeartbeatDetails() != nil
			})
		})
	}
	g.open()
	c.ends(t, reports.Failed, "42703")
	eventually(t, "the index", func() bool { return len(s.workflows(partName)) >= 4 })
	for _, id := range slices.Concat(s.workflows(jobName), s.workflows(partName)) {
		seen = append(seen, s.history(id))
	}

	var inside string
	neverSent := []string{s.key.Hex(), "hunter2", s.database.URL, "Original", "@corp.test"}
	for _, message := range seen {
		inside += s.unseal(message)
		raw, err := proto.Marshal(message)
		check(t, err)
		for _, secret := range append(neverSent, "confidential", "person", "(42703)") {
			if bytes.Contains(raw, []byte(secret)) {
				t.Errorf("Temporal holds %q in the clear", secret)
			}
		}
	}
	if !strings.Contains(inside, "confidential") {
		t.Error("the job was not among the payloads")
	}
	for _, secret := range neverSent {
		if strings.Contains(inside, secret) {
			t.Errorf("a sealed payload holds %q", secret)
		}
	}
}
