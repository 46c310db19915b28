package klondike_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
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
	fmt.Println("first of the legal moves:", after.Legal()[0])
	// Output:
	// draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0
	// draw1 KC/QS/????:KS/-/-/-/- ???? - JCJSJHQD 0
	// first of the legal moves: QS:2-f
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

func ExampleTerritory() {
	s, err := klondike.Deal(klondike.Territory(), "42")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(s.View().Board())
	// Output:
	// Foundations -- -- -- --
	// Stock 24  Waste --  Pass 1 of 1
	//
	//  1   2   3   4   5   6   7
	// TH  2H  TC  3C  4S  4C  8D
	//     4D  QD  3H  2S  TD  2D
	//         7D  KD  JC  4H  5S
	//             AS  JD  7S  KH
	//                 6H  8H  7H
	//                     AD  6D
	//                         TS
}

func ExampleState_Apply_illegal() {
	s, _ := klondike.Deal(klondike.Classic(), "42")
	seven := klondike.NewCard(7, klondike.Diamonds)

	_, err := s.Apply(klondike.Move{Card: seven, From: klondike.Column3, To: klondike.Column7})
	fmt.Println(err)
	fmt.Println(errors.Is(err, klondike.ErrIllegalMove))

	var refusal *klondike.MoveError
	if errors.As(err, &refusal) && refusal.Reason == klondike.ReasonNoFit {
		fmt.Println("Sorry,", refusal.Why)
	}
	// Output:
	// klondike: illegal move 7D:3-7: 7D cannot go on TS
	// true
	// Sorry, 7D cannot go on TS
}

// Cards, moves, variants, states and views all go through JSON as strings.
func ExampleState_MarshalText() {
	s, _ := klondike.Deal(klondike.Vegas(), "42")
	saved, err := json.Marshal(s)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(saved))

	var loaded klondike.State
	if err := json.Unmarshal(saved, &loaded); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded == s)
	// Output:
	// "draw3-passes3 TH/2H:4D/TCQD:7D/3C3HKD:AS/4S2SJCJD:6H/4CTD4H7S8H:AD/8D2D5SKH7H6D:TS 9S3D9CJH3S6CKSKCQC5HJS6SAH8C9D2C7CQH9H8S5CAC5DQS - - 0"
	// true
}

// The undo turns a card face down again. The view still knows it, so ask FaceDown first.
func ExampleView_At() {
	start, _ := klondike.Deal(klondike.Classic(), "42")
	g := klondike.NewGame(start)
	m, _ := g.View().Command("as")
	if err := g.Play(m); err != nil {
		log.Fatal(err)
	}
	g.Undo()
	v := g.View()
	for i := range v.Len(klondike.Column4) {
		switch c := v.At(klondike.Column4, i); {
		case i >= v.FaceDown(klondike.Column4):
			fmt.Println(c.Rank().String()+c.Suit().Symbol(), c.Color())
		case c.IsValid():
			fmt.Println("face down, but known to be", c)
		default:
			fmt.Println("face down")
		}
	}
	// Output:
	// face down
	// face down
	// face down, but known to be KD
	// A♠ black
}

func ExampleView_Command() {
	s, _ := klondike.Deal(klondike.Classic(), "42")
	for _, typed := range []string{"as", "play the A♦ to its foundation", "d", "7d 1"} {
		m, err := s.View().Command(typed)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(m)
		s, _ = s.Apply(m)
	}
	// Output:
	// AS:4-f
	// AD:6-f
	// draw
	// klondike: illegal move 7D:3-1: 7D cannot go on TH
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

// A refusal in the player's own language, from its Reason and its Move.
func ExampleReason() {
	german := func(err error) string {
		var refusal *klondike.MoveError
		if !errors.As(err, &refusal) {
			return err.Error()
		}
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

	s, _ := klondike.Deal(klondike.Classic(), "42")
	_, err := s.View().Drag(klondike.NewCard(7, klondike.Diamonds), klondike.Column7)
	fmt.Println(german(err))
	// Output:
	// 7♦ passt dort nicht.
}

// A line may prepare its last move. View.Moves spells it out, for a Game or for a game that is played elsewhere.
func ExampleView_Moves() {
	s, err := klondike.ParseState("draw3 KSQH/KC:TD/KDQSJD/-/-/-/- 7D8D9D KH5DQD6D QCJSJH4D 1")
	if err != nil {
		log.Fatal(err)
	}
	v := s.View()
	for _, l := range v.AppendLines(nil) {
		moves, err := v.Moves(l)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(l, "is", moves)
	}
	// Output:
	// TD:2-1 after moving JS is [JS:f-1 TD:2-1]
	// QD:w-1 after moving QH is [draw redeal draw QH:1-f QD:w-1]
	// 8D:w-2 after moving 9S TS JS is [draw redeal draw draw JS:f-1 TS:f-3 9S:f-2 8D:w-2]
}
