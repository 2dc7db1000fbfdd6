package keystore_test

import (
	"fmt"

	"github.com/souk/souk/settlement/wallet/keystore"
)

func ExampleReadPassword() {
	password := must(keystore.ReadPassword("password.txt"))
	key, err := keystore.Load("keystore.json", password) // keystore.ErrWrongPassword if it does not fit
	fmt.Println(key, err)
}
