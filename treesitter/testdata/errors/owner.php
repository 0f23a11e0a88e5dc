<?php
enum Suit {
    // @ref LLP 1: want(statement)
    const WILD = 1;
}
