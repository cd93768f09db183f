//! `-j`: threads change nothing but the speed.

use std::fs;

use crate::program::{Session, run, run_into_closed_pipe, run_into_one_file};

const FILES: usize = 3000;

/// Files of several types under `d`, and a `list` of them with bad paths among the good.
fn files() -> tempfile::TempDir {
    let folder = support::folder(&[("d/0/page", "<p>"), ("a.gif", "GIF89a")]);
    let (long, mut list) = ("a,b\n".repeat(3000), String::new());
    for number in 0..FILES {
        let name = format!("d/{}/{number}.gif", number % 7);
        let path = folder.path().join(&name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, ["GIF89a", "<h1>", "", "%PDF-", &long][number % 5]).unwrap();
        list += &format!("{name}\n");
        if number % 97 == 0 {
            list += &format!("absent{number}\nd\n");
            #[cfg(unix)]
            std::os::unix::fs::symlink("absent", path.with_extension("broken")).unwrap();
        }
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", folder.path().join("d/3/loop")).unwrap();
    fs::write(folder.path().join("list"), list + "a\0b\n").unwrap();
    folder
}

#[test]
fn lines_messages_and_status_are_those_of_one_thread() {
    let folder = files();
    let commands: [&[&str]; 5] = [
        &["-r", "d", "-", "a.gif"],
        &["--explain", "--fail-on", "html", "-f", "list"],
        &["identify", "-r", "d", "-", "a.gif"],
        &["identify", "--json", "--check-name", "-f", "list"],
        &["audit", "-f", "list"],
    ];
    for args in commands {
        let with = |jobs| run_into_one_file(folder.path(), &[args, &["-j", jobs]].concat());
        let one = with("1");
        assert!(one.0.lines().count() > FILES, "{args:?}");
        for jobs in ["2", "5", "99999999999999999999999"] {
            assert!(with(jobs) == one, "{args:?} -j {jobs}");
        }
    }
}

#[test]
fn paths_keep_their_order() {
    let folder = files();
    let list = fs::read_to_string(folder.path().join("list")).unwrap().replace("a\0b\n", "");
    let run = run(folder.path(), &["identify", "-j4", "-f", "-"], list.as_bytes());
    let paths = run.expect(2, &["absent97: error: "]).out.lines().map(|line| line.split(':').next().unwrap());
    assert!(paths.eq(list.lines()));
}

#[test]
fn every_path_is_answered_before_a_wait() {
    let folder = support::folder(&[("a.gif", "GIF89a"), ("page", "<p>")]);
    // Less than a batch, and several with some left over.
    for count in [1, 300] {
        let paths = "a.gif\n".repeat(count) + "page\n";
        let named: Vec<_> = ["-j4"].into_iter().chain(paths.lines()).chain(["-"]).collect();
        for (args, input) in [(&["-j4", "-f", "-"][..], &paths[..]), (&named, "")] {
            assert_eq!(Session::start(folder.path(), args).line_after(input, count), "page: text/html");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_fifo_is_opened_in_its_turn() {
    let folder = support::folder(&[("a.gif", "GIF89a"), ("page", "<p>")]);
    let fifo = folder.path().join("fifo");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    for last in [&["fifo"][..], &["-f", "fifo"]] {
        let mut session = Session::start(folder.path(), &[&["-j4"][..], &["a.gif"; 300], &["page"], last].concat());
        let line = session.line_after("", 300);
        fs::write(&fifo, "").unwrap();
        assert_eq!(line, "page: text/html");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_start_only_for_many_files_and_are_bounded() {
    let folder = support::folder(&[("a.gif", "GIF89a")]);
    for (jobs, count, threads) in [("-j4", 1, 1), ("-j1", 5000, 1), ("-j4", 5000, 5), ("-j1000000", 5000, 33)] {
        fs::write(folder.path().join("list"), "a.gif\n".repeat(count) + "/dev/stdin\n").unwrap();
        let mut session = Session::start(folder.path(), &[jobs, "-f", "list"]);
        session.line_after("", count - 1);
        assert_eq!(session.threads(), threads, "{jobs} on {count}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_files() {
    let name = "a".repeat(200);
    let folder = support::folder(&[(&name, "GIF89a")]);
    let [few, many] = [2000, 50_000].map(|count| {
        fs::write(folder.path().join("list"), format!("{name}\n").repeat(count) + "/dev/stdin\n").unwrap();
        let mut session = Session::start(folder.path(), &["-bj2", "-f", "list"]);
        session.line_after("", count - 1);
        session.peak_memory()
    });
    assert!(many < few + (4 << 20), "{few} and {many} bytes");
}

#[test]
fn a_closed_pipe_ends_the_threads() {
    let folder = support::folder(&[("a.gif", "GIF89a"), ("list", &("a.gif\n".repeat(20_000) + "absent\n"))]);
    assert_eq!(run_into_closed_pipe(folder.path(), &["-j4", "-f", "list"]).expect(0, &[]).err, "");
    run_into_closed_pipe(folder.path(), &["-j4", "--fail-on", "html", "-f", "list"])
        .expect(2, &["stopped before its end"]);
}

#[test]
fn a_bad_number_is_refused() {
    for jobs in ["0", "-1", "1.5", "many", ""] {
        run(&support::project(""), &["--jobs", jobs, "README.md"], b"").expect(2, &["--jobs", "1 or more"]);
    }
}
