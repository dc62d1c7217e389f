// When constructors and destructors run. Each writes a character to a log.
// RUN: check_language %s
#include "both.h"
#include <new>

struct Log {
    char text[64];
    int length = 0;
    BOTH void add(char c) { text[length++] = c; }
    BOTH bool take(const char *expected)
    {
        text[length] = 0;
        int i = 0;
        while (i < length && text[i] == expected[i])
            i++;
        bool matches = i == length && !expected[i];
        if (!matches)
            printf("the log is %s\n", text);
        length = 0;
        return matches;
    }
};

// Its letter when made, a capital when destroyed; + for a copy, > for a move, = for assignment.
struct Noisy {
    Log *log;
    char letter;
    BOTH Noisy(Log &log, char letter) : log(&log), letter(letter) { log.add(letter); }
    BOTH Noisy(const Noisy &other) : log(other.log), letter(other.letter) { log->add('+'); }
    BOTH Noisy(Noisy &&other) : log(other.log), letter(other.letter) { log->add('>'); }
    BOTH Noisy &operator=(const Noisy &) { return log->add('='), *this; }
    BOTH ~Noisy() { log->add(letter - 32); }
    BOTH explicit operator bool() const { return letter != 'n'; }
};

BOTH Noisy copy_of_local(Log &log)
{
    Noisy local(log, 'c');
    return static_cast<const Noisy &>(local);
}

struct Whole : Noisy {
    Noisy parts[2];
    BOTH Whole(Log &log) : Noisy(log, 'b'), parts{{log, 'p'}, {log, 'q'}} { log.add('w'); }
    BOTH Whole(Log &log, int) : Whole(log) { log.add('d'); }
};

struct Base {
    Log *log;
    BOTH Base(Log &log) : log(&log) { speak(); }
    BOTH virtual ~Base() { speak(); }
    BOTH virtual void speak() { log->add('b'); }
};
struct Padding {
    long bytes = 1;
    BOTH virtual ~Padding() {}
};
struct Child : Padding, Base {
    using Base::Base;
    BOTH ~Child() override
    {
        speak();
        if (log)
            return;
        speak();
    }
    BOTH void speak() override { log->add('c'); }
};
struct Cell {
    Log *log = nullptr;
    BOTH ~Cell() { log->add('x'); }
};

BOTH Noisy make(Log &log)
{
    return Noisy(log, 'm');
}
BOTH Noisy make_named(Log &log)
{
    Noisy named(log, 'k');
    log.add('.');
    return named;
}
BOTH void consume(Noisy) {}

BOTH int jumps(Log &log, int one)
{
    Noisy a(log, 'a');
    for (int i = 0; i < 3; i++) {
        Noisy b(log, 'b');
        if (i == 0)
            continue;
        Noisy c(log, 'c');
        if (one)
            break;
    }
    {
        Noisy d(log, 'd');
        if (one)
            goto out;
    }
    return 0;
out:
    Noisy e(log, 'e');
    return a.letter;
}

BOTH void temporaries(int &failures, Log &log, int one)
{
    Noisy(log, 't'), log.add('.');
    CHECK(log.take("t.T"));
    {
        const Noisy &kept = make(log);
        const char &part = Noisy(log, 'p').letter;
        Noisy elided = make(log);
        log.add(part);
    }
    CHECK(log.take("mpmpMPM"));
    make_named(log);
    CHECK(log.take("k.K"));
    bool both = Noisy(log, 'n') && Noisy(log, 'y');
    log.add((one ? Noisy(log, 'a') : Noisy(log, 'b')).letter);
    CHECK(log.take("nNaaA") && !both);
    while (Noisy tested{log, log.length < 3 ? 'y' : 'n'})
        log.add('.');
    CHECK(log.take("y.YnN"));
}

BOTH int block_expressions(int &failures, Log &log, int one)
{
    int letter = ({
        Noisy a(log, 'a');
        log.add(Noisy(log, 't').letter), a.letter;
    });
    CHECK(letter == 'a' && log.take("attTA"));
    log.add(({
                Noisy a(log, 'a');
                make(log);
            }).letter);
    CHECK(log.take("amAmM"));
    do {
        Noisy a(log, 'a');
        Noisy(log, 't'), ({
            Noisy b(log, 'b');
            if (one)
                break;
        });
    } while (false);
    CHECK(log.take("atbBTA"));
    Noisy a(log, 'a');
    return Noisy(log, 't'), ({
               for (;;)
                   break;
               if (one)
                   return 1;
               0;
           });
}

TEST(one)
{
    Log log;
    CHECK(jumps(log, one) == 'a' && log.take("abBbcCBdDeEA"));
    temporaries(failures, log, one);
    CHECK(block_expressions(failures, log, one) == 1 && log.take("atTA"));
    {
        struct Holder {
            char first;
            const Noisy &kept;
        } holder = {(log.add('.'), 'f'), Noisy(log, 'k')};
        const Noisy &last = (log.add(','), Noisy(log, 'l'));
        log.add(holder.first);
    }
    CHECK(log.take(".k,lfLK"));
    for (int i = 0; i < 2; i++) {
        Noisy &&chosen = i == one ? static_cast<Noisy &&>(Noisy(log, 'y'))
                                  : static_cast<Noisy &&>(Noisy(log, 'n'));
        log.add(chosen ? '1' : '0');
    }
    CHECK(log.take("n0Ny1Y"));
    copy_of_local(log);
    CHECK(log.take("c+CC"));
    {
        Noisy a(log, 'a');
        consume(a);
        consume(static_cast<Noisy &&>(a));
        consume(make(log));
    }
    CHECK(log.take("a+A>AmMA"));
    Noisy(log, 'l') = Noisy(log, 'r');
    CHECK(log.take("rl=LR"));
    {
        Whole whole(log, 0), copy = whole;
        copy = whole;
    }
    CHECK(log.take("bpqwd+++===QPBQPB"));

    Base *base = new Child(log);
    base->speak();
    base->Base::speak();
    delete base;
    CHECK(log.take("bcbcb"));
    Cell *cells = new Cell[2 + one];
    for (int i = 0; i < 3; i++)
        cells[i].log = &log;
    delete[] cells;
    CHECK(log.take("xxx"));

    alignas(Noisy) char room[sizeof(Noisy)];
    (new (room) Noisy(log, 'r'))->~Noisy();
    CHECK(log.take("rR"));
    int *zeros = new int[3 + one](), *listed = new int[3]{4, 5}, (*rows)[2] = new int[one][2]{};
    CHECK(zeros[3] == 0 && listed[1] == 5 && listed[2] == 0 && rows[0][1] == 0);
    ::delete[] zeros;
    delete[] listed;
    delete[] rows;
}
