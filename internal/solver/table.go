package solver

// A table remembers a small value for each key, and forgets when it must. It
// holds only what has been proved, so forgetting costs nothing but time.
//
// It doubles by adding chunks and splitting its buckets in place, so it starts
// small, leaves no garbage, and gives the collector nothing to scan.
type table struct {
	chunks    []*chunk
	stored    int64
	forgotten int64
	fetched   uint64 // keeps the compiler from dropping the reads of fetch
}

const (
	valueBits    = 9
	chunkBuckets = 1 << valueBits
	bucketSize   = 8                              // one cache line
	chunkCost    = chunkBuckets*bucketSize*8 + 64 // bytes, with its share of the list of chunks
)

// A bucket has its newest entry first. An entry is a key's hash, with the value
// in place of the low bits, which the bucket's index gives. Values are not zero.
type (
	bucket [bucketSize]uint64
	chunk  [chunkBuckets]bucket
)

// hash is a bijection, so two keys are never mistaken for each other.
func hash(key uint64) uint64 {
	key = (key ^ key>>32) * 0x9E3779B97F4A7C15
	key = (key ^ key>>29) * 0xBF58476D1CE4E5B9
	return key ^ key>>32
}

func (t *table) bucket(h uint64) *bucket {
	return &t.chunks[int(h>>valueBits)&(len(t.chunks)-1)][h%chunkBuckets]
}

// get returns the value of a key, or zero.
func (t *table) get(key uint64) uint16 {
	if len(t.chunks) == 0 {
		return 0
	}
	h := hash(key)
	for _, e := range t.bucket(h) {
		if (e^h)>>valueBits == 0 || e == 0 {
			return uint16(e % chunkBuckets)
		}
	}
	return 0
}

// fetch reads a word of each key's bucket, which brings them all into the cache at once.
func (t *table) fetch(keys []uint64) {
	for i := 0; i < len(keys) && len(t.chunks) > 0; i++ {
		t.fetched += t.bucket(hash(keys[i]))[0]
	}
}

func (t *table) put(key uint64, value uint16) {
	if len(t.chunks) == 0 {
		t.chunks = append(t.chunks, new(chunk))
	}
	h := hash(key)
	b := t.bucket(h)
	entry := h>>valueBits<<valueBits | uint64(value)
	for i := range b {
		entry, b[i] = b[i], entry
		if entry == 0 {
			t.stored++
			return
		}
		if (entry^h)>>valueBits == 0 {
			return
		}
	}
	t.forgotten++
}

func (t *table) clear() {
	for _, c := range t.chunks {
		*c = chunk{}
	}
	t.stored, t.forgotten = 0, 0
}

func (t *table) capacity() int64 { return int64(len(t.chunks)) * chunkBuckets * bucketSize }

// bytes returns the memory that the table has taken, or will with its first entry.
func (t *table) bytes() int64 { return int64(max(len(t.chunks), 1)) * chunkCost }

// crowded reports whether the table should grow.
func (t *table) crowded() bool { return t.stored*2 > t.capacity() }

// full reports whether the table has forgotten as much as it can hold.
func (t *table) full() bool { return t.forgotten > t.capacity() }

// grow doubles the table. That can take long, so it gives up as soon as stop
// says so, and the table then misses some of its keys.
func (t *table) grow(stop func() bool) {
	n := len(t.chunks)
	for _, old := range t.chunks[:n] {
		if stop() {
			return
		}
		added := new(chunk)
		for i, b := range old {
			old[i] = bucket{}
			stay, moved := old[i][:0], added[i][:0]
			for _, e := range b {
				if int(e>>valueBits)&n != 0 {
					moved = append(moved, e)
				} else if e != 0 {
					stay = append(stay, e)
				}
			}
		}
		t.chunks = append(t.chunks, added)
	}
	t.forgotten = 0
}
