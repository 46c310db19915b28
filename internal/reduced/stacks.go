package reduced

// Stacks hold what generators have listed: a stretch of members and of exits
// for each node of the line that is being searched. The zero Stacks grow freely.
type Stacks struct {
	Exits []Exit

	// Allow, if it is set, is asked for the bytes before a stack grows. After it
	// has refused, entries are missing, and nothing may be concluded from them.
	Allow func(bytes int64) bool

	members   []member
	inCluster foundSet
}

const (
	firstEntries = 128
	// entryBytes is a little above the size of either kind of entry. A fixed
	// figure makes a limit on memory mean the same on every machine.
	entryBytes = 64
)

// A Mark is the height of the stacks. The zero Mark is that of empty ones.
type Mark struct{ members, exits int }

// Mark returns the present height.
func (s *Stacks) Mark() Mark { return Mark{len(s.members), len(s.Exits)} }

// Reset pops what was pushed after a mark.
func (s *Stacks) Reset(m Mark) { s.members, s.Exits = s.members[:m.members], s.Exits[:m.exits] }

// grow doubles the room of a full stack, if that is allowed.
func grow[E member | Exit](s *Stacks, stack *[]E) bool {
	room := max(2*cap(*stack), firstEntries)
	if s.Allow != nil && !s.Allow(int64(room)*entryBytes) {
		return false
	}
	*stack = append(make([]E, 0, room), *stack...)
	return true
}

// pushExit returns a new entry to fill in, or nil if there is no room.
func (s *Stacks) pushExit() *Exit {
	n := len(s.Exits)
	if n == cap(s.Exits) && !grow(s, &s.Exits) {
		return nil
	}
	s.Exits = s.Exits[:n+1]
	return &s.Exits[n]
}

// join adds a node to the cluster that is being walked.
func (s *Stacks) join(n *Node, previous int32, step Step) {
	if len(s.members) == cap(s.members) && !grow(s, &s.members) {
		return
	}
	s.inCluster.add(n)
	s.members = append(s.members, member{loose: n.Loose, home: n.Home, found: n.Found, step: step, previous: previous})
}

// endCluster ends the walk of the cluster that starts at a member.
func (s *Stacks) endCluster(first int) {
	for i := first; i < len(s.members); i++ {
		s.inCluster[s.members[i].found/64] = 0
	}
}

// appendPath appends the steps from the start of a cluster to a member.
func (s *Stacks) appendPath(steps []Step, to int32) []Step {
	m := &s.members[to]
	if m.previous == none {
		return steps
	}
	return append(s.appendPath(steps, m.previous), m.step)
}
