package klondike_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/klondike/klondike"
)

// A State is a value: a move gives a new one, and leaves the old one as it was.
// Its View hides what the player has not seen.
func Example() {
	before, err := klondike.ParseState("draw1 -/QS:KC/KHQH:KS/-/-/-/- QCKD - JCJSJHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	king := klondike.NewCard(klondike.King, klondike.Clubs)
	after, err := before.Apply(klondike.Move{Card: king, From: klondike.Column2, To: klondike.Column1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(before.View())
	fmt.Println(after.View())
	fmt.Println(after.Legal())
	// Output:
	// draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0
	// draw1 KC/QS/????:KS/-/-/-/- ???? - JCJSJHQD 0
	// [QS:2-f JH:f-2 QD:f-1 QD:f-3 KC:1-4 KC:1-5 KC:1-6 KC:1-7 KS:3-4 KS:3-5 KS:3-6 KS:3-7 draw]
}

func ExampleDeal() {
	s, err := klondike.Deal(klondike.Classic(), "42")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(s.View().Board())
	// Output:
	// Foundations -- -- -- --
	// Stock 24  Waste --
	//
	//  1   2   3   4   5   6   7
	// TH  ##  ##  ##  ##  ##  ##
	//     4D  ##  ##  ##  ##  ##
	//         7D  ##  ##  ##  ##
	//             AS  ##  ##  ##
	//                 6H  ##  ##
	//                     AD  ##
	//                         TS
}

// A server's daily deal. The date alone would be a seed that players can guess,
// so it goes through an HMAC, and clients get only the view.
func ExampleDeal_daily() {
	mac := hmac.New(sha256.New, []byte("a secret that stays on the server"))
	mac.Write([]byte("2027-01-01"))
	s, err := klondike.Deal(klondike.DrawThree(), hex.EncodeToString(mac.Sum(nil)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.View())
	// Output:
	// draw3 TC/??:5C/????:AD/??????:8C/????????:2S/??????????:TS/????????????:4D ???????????????????????????????????????????????? - - 0
}

func ExampleState_Apply_illegal() {
	s, err := klondike.ParseState("draw1 KC/QS/KS/-/-/-/- - - QCJSKHKD 0")
	if err != nil {
		log.Fatal(err)
	}
	queen := klondike.NewCard(klondike.Queen, klondike.Spades)
	_, err = s.Apply(klondike.Move{Card: queen, From: klondike.Column2, To: klondike.Column1})
	fmt.Println(err)
	fmt.Println(errors.Is(err, klondike.ErrIllegalMove))
	// Output:
	// klondike: illegal move QS:2-1: the Q♠ cannot go on the K♣
	// true
}

// A refusal in the player's own language, from its Reason and its Move.
func ExampleReason() {
	german := func(refusal *klondike.MoveError) string {
		card := refusal.Move.Card.Rank().String() + refusal.Move.Card.Suit().Symbol()
		switch refusal.Reason {
		case klondike.ReasonNoFit:
			return card + " passt dort nicht."
		case klondike.ReasonNeedsKing:
			return "In eine leere Spalte darf nur ein König."
		case klondike.ReasonCovered:
			return card + " ist verdeckt."
		}
		return "Dieser Zug ist nicht erlaubt." // later releases may add reasons
	}

	v, err := klondike.ParseView("draw1 KC/QS/KS/-/-/-/- - - QCJSKHKD 0")
	if err != nil {
		log.Fatal(err)
	}
	for _, to := range []klondike.Pile{klondike.Column1, klondike.Column4, klondike.Foundations} {
		m, err := v.Drag(klondike.NewCard(klondike.Queen, klondike.Spades), to)
		var refusal *klondike.MoveError
		if errors.As(err, &refusal) {
			fmt.Println(german(refusal))
		} else {
			fmt.Println(m)
		}
	}
	// Output:
	// Q♠ passt dort nicht.
	// In eine leere Spalte darf nur ein König.
	// QS:2-f
}

func ExampleView_Command() {
	s, err := klondike.ParseState("draw1 KC/QS/KS/QH/-/-/- KH - QCJSJHKD 0")
	if err != nil {
		log.Fatal(err)
	}
	for _, typed := range []string{"qs 1", "qs", "move the Q♥ to column 3", "d"} {
		m, err := s.View().Command(typed)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(m)
		s, err = s.Apply(m)
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// klondike: illegal move QS:2-1: the Q♠ cannot go on the K♣
	// QS:2-f
	// QH:4-3
	// draw
}

func ExampleState_Stuck() {
	// The stock can be turned for ever, but drawing three only ever offers the
	// queen of clubs, and the red kings are locked away.
	s, err := klondike.ParseState("draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Stuck())
	fmt.Println(len(s.Legal()), "legal moves")
	// Output:
	// true
	// 7 legal moves
}

func ExampleNewAlea() {
	// In JavaScript, Alea("my", 3, "seeds")() is 0.30802189325913787.
	fmt.Println(klondike.NewAlea("my", "3", "seeds").Float64())

	// An Alea is also a source for math/rand/v2.
	fmt.Println(rand.New(klondike.NewAlea("42")).Uint64())
	// Output:
	// 0.30802189325913787
	// 12633501644736949146
}
