<?php
class User
{
    // @ref LLP 1: want(property User.name)
    public string $name = '' {
        // @ref LLP 1: want(statement User)
        get { return "}" . $this->name; }
        set => trim($value);
    }

    // @ref LLP 1: want(method User.rename)
    public function rename(int $times = 1) {
        // @ref LLP 1: want(variable User.rename.old)
        $old = 1;
    }
}
