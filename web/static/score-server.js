// The arcade's default score server, such as "https://scores.example.org". Empty means none.
globalThis.ONEDRAW_SCORE_SERVER = "";
