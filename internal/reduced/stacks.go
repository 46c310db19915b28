package reduced

// Stacks hold what generators have listed: a stretch of exits for each node of
// the sequence that is being searched, and the paths to them through its cluster.
// The zero Stacks grow freely.
type Stacks struct {
	Exits []Exit

	// Allow, if it is set, is asked for the bytes before a stack grows. After it
	// has refused, entries are missing, and nothing may be concluded from them.
	Allow func(bytes int64) bool

	paths []path

	// These serve one walk of a cluster at a time.
	members   []member
	inCluster *foundSet
	visiting  Node // as a local it would be allocated
}

// A path leads from the start of a cluster to a member, by another path and a step.
type path struct {
	before pathID
	step   Step
}

// A pathID is an index of Stacks.paths, or noPath for the start of a cluster.
type pathID int32

const noPath pathID = -1

// A size is how a stack starts and what its entries count for. It starts with
// room for an easy deal, of whose time growing would be a large part. The bytes
// are a little above the true size, so that a limit means the same on every machine.
type size struct{ first, entryBytes int }

func exitsSize() size   { return size{168, 64} }
func pathsSize() size   { return size{128, 10} }
func membersSize() size { return size{fewMembers, 72} }

// A Mark is the height of the stacks. The zero Mark is that of empty ones.
type Mark struct{ paths, exits int }

// Mark returns the present height.
func (s *Stacks) Mark() Mark { return Mark{len(s.paths), len(s.Exits)} }

// Reset pops what was pushed after a mark.
func (s *Stacks) Reset(m Mark) { s.paths, s.Exits = s.paths[:m.paths], s.Exits[:m.exits] }

// push returns a new entry of a stack to fill in, or nil if there is no room.
func push[E member | path | Exit](s *Stacks, stack *[]E, size size) *E {
	n := len(*stack)
	if n == cap(*stack) && !grow(s, stack, size) {
		return nil
	}
	*stack = (*stack)[:n+1]
	return &(*stack)[n]
}

// grow doubles the room of a full stack, if that is allowed.
func grow[E member | path | Exit](s *Stacks, stack *[]E, size size) bool {
	room := max(2*cap(*stack), size.first)
	if s.Allow != nil && !s.Allow(int64(room*size.entryBytes)) {
		return false
	}
	*stack = append(make([]E, 0, room), *stack...)
	return true
}

func (s *Stacks) pushExit() *Exit { return push(s, &s.Exits, exitsSize()) }

// appendPath appends the steps of a path.
func (s *Stacks) appendPath(steps []Step, id pathID) []Step {
	if id == noPath {
		return steps
	}
	return append(s.appendPath(steps, s.paths[id].before), s.paths[id].step)
}
