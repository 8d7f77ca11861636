package runtime

import (
	"slices"

	"github.com/playtree/playtree/internal/core"
)

// A Request asks a [Manager] for an action.
type Request struct {
	Action string
	// Priority orders the pending queue: higher first, then earlier first.
	Priority int
	// Interrupt lets the action stop active ones of lower priority. Without it
	// the action waits for them to finish.
	Interrupt bool
	// Commit keeps the action from being interrupted once it is active.
	Commit bool
	// Expiry is how many seconds the action may wait to start; 0 is for ever.
	Expiry float64
	// Channels has a bit for each thing that the action needs, such as legs,
	// arms or voice. Actions that share none run together. 0 means all.
	Channels uint64
}

// A Ticket names one request. The zero Ticket names none.
type Ticket uint64

// An EventKind says what has become of a request.
type EventKind uint8

// What the game hears of a request.
const (
	// Started: begin the action, and call Finish when it ends.
	Started EventKind = iota + 1
	// Stopped: the action was interrupted or cancelled; cut it off.
	Stopped
	// Expired: the action waited too long, and will not start.
	Expired
)

// String returns the kind in lower case.
func (k EventKind) String() string {
	return [...]string{"", "started", "stopped", "expired"}[k&3]
}

// An Event is news of one request.
type Event struct {
	Kind   EventKind
	Ticket Ticket
	Action string
}

// A Manager decides which of the actions asked of one character run now. Requests
// wait in a pending queue, and become active when the channels that they need are
// free. The zero Manager is ready to use. It stops allocating once its queues
// have grown, and is not safe for concurrent use.
type Manager struct {
	pending, active []job
	clock           int64
	last            Ticket
	// events gathers until Update hands it out; spare is the one handed out before.
	events, spare []Event
}

type job struct {
	Request
	ticket  Ticket
	expires int64
}

// Schedule adds a request to the pending queue. The next Update may start it.
func (m *Manager) Schedule(r Request) Ticket {
	m.last++
	if r.Channels == 0 {
		r.Channels = ^uint64(0)
	}
	at := len(m.pending)
	for at > 0 && m.pending[at-1].Priority < r.Priority {
		at--
	}
	m.pending = slices.Insert(m.pending, at, job{r, m.last, m.clock + core.Micros(r.Expiry)})
	return m.last
}

// Update starts what can start, then lets dt seconds pass for what still waits.
// It returns what has happened since the last Update, in order. The slice is good
// until the next one.
func (m *Manager) Update(dt float64) []Event {
	m.clock += core.Micros(dt)
	// A waiting request holds its channels against those behind it, so that a
	// stream of small actions cannot keep a large one out for ever.
	var held uint64
	m.pending = slices.DeleteFunc(m.pending, func(j job) bool {
		switch {
		case j.Channels&held == 0 && m.makeRoom(j):
			m.active = append(m.active, j)
			m.report(Started, j)
		case j.Expiry > 0 && m.clock >= j.expires:
			m.report(Expired, j)
		default:
			held |= j.Channels
			return false
		}
		return true
	})
	m.events, m.spare = m.spare[:0], m.events
	return m.spare
}

// makeRoom frees j's channels, if it may stop all that hold them.
func (m *Manager) makeRoom(j job) bool {
	for _, a := range m.active {
		if a.Channels&j.Channels != 0 && (!j.Interrupt || a.Commit || a.Priority >= j.Priority) {
			return false
		}
	}
	m.stop(func(a job) bool { return a.Channels&j.Channels != 0 })
	return true
}

func (m *Manager) stop(unwanted func(job) bool) {
	m.active = slices.DeleteFunc(m.active, func(j job) bool {
		stop := unwanted(j)
		if stop {
			m.report(Stopped, j)
		}
		return stop
	})
}

func (m *Manager) report(kind EventKind, j job) {
	m.events = append(m.events, Event{kind, j.ticket, j.Action})
}

func (t Ticket) names(j job) bool { return j.ticket == t }

// Finish says that an active action has ended, which frees its channels.
func (m *Manager) Finish(t Ticket) { m.active = slices.DeleteFunc(m.active, t.names) }

// Cancel withdraws a request, committed or not. If it was active, the next Update
// reports it as Stopped.
func (m *Manager) Cancel(t Ticket) {
	m.pending = slices.DeleteFunc(m.pending, t.names)
	m.stop(t.names)
}

// Pending reports whether a request is waiting to start.
func (m *Manager) Pending(t Ticket) bool { return slices.ContainsFunc(m.pending, t.names) }

// Active reports whether a request has started and not yet ended.
func (m *Manager) Active(t Ticket) bool { return slices.ContainsFunc(m.active, t.names) }
