/* Null pointers, tight buffers and threads. Valgrind runs it, so each buffer is on the heap. */
#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <mime_sniff.h>

static void expect(const char *found, const char *wanted) {
    assert(found && strcmp(found, wanted) == 0);
}

static void null_pointers(void) {
    char out[] = "unchanged";
    int error = 0;
    expect(mime_sniff(NULL, 0), "text/plain");
    expect(mime_sniff_identify(NULL, 0), "inode/x-empty");
    assert(!mime_sniff(NULL, 1) && !mime_sniff_identify(NULL, 1) && !mime_sniff((const uint8_t *)out, SIZE_MAX));
    assert(mime_sniff_compute(NULL, 0, NULL, false, NULL, NULL, 0) == 10);
    assert(mime_sniff_compute(NULL, 0, NULL, false, NULL, NULL, 1) == -1);
    assert(mime_sniff_compute(NULL, 1, NULL, false, NULL, out, sizeof out) == -1 && !out[0]);
    assert(mime_sniff_compute(NULL, 0, NULL, false, "page", out, sizeof out) == -1);
    assert(mime_sniff_compute(NULL, 0, NULL, false, "image", out, sizeof out) == 0);
    assert(!mime_sniff_identify_file(NULL, NULL) && !mime_sniff_identify_file(NULL, &error) && error == -1);
    assert(!mime_sniff_identify_file("absent", &error) && error == ENOENT);
    assert(!mime_sniff_identify_file(".", &error) && error == EISDIR);
    assert(!mime_sniff_check(NULL, NULL, NULL) && !mime_sniff_check("a/b", "a/b", NULL));
    assert(mime_sniff_can_run_code(NULL) && mime_sniff_can_run_code("a/b") && !mime_sniff_can_run_code("Image/PNG"));
}

static void claims(void) {
    expect(mime_sniff_check("image/png", "image/png", "caf\xE9.PNG"), "agrees");
    expect(mime_sniff_check("application/vnd.google-earth.kmz", "application/zip", NULL), "compatible");
    expect(mime_sniff_check("image/png", NULL, "\xFF.html"), "contradicts");
    expect(mime_sniff_check("image/png", NULL, NULL), "unclaimed");
}

static void formats(void) {
    const MimeSniffFormat *word = mime_sniff_format(".DOCX"), *gzip = mime_sniff_format("Application/X-Gzip");
    expect(word->description, "Word document");
    expect(word->extensions[0], "docx");
    expect(word->parent, "application/zip");
    expect(gzip->name, "application/gzip");
    assert(!gzip->parent && !gzip->can_run_code);
    assert(!mime_sniff_format(NULL) && !mime_sniff_format("a/b") && !mime_sniff_format("."));
    expect(mime_sniff_refine("text/plain", NULL, "\xFF.md"), "text/markdown");
    assert(!mime_sniff_refine("a/b", NULL, NULL));

    const MimeSniffHeaders *headers = mime_sniff_serving_headers("text/plain", "UTF-16LE", "../a.txt");
    assert(headers->count == 3);
    expect(headers->at[0].value, "text/plain; charset=utf-16le");
    expect(headers->at[2].value, "inline; filename=\"a.txt\"");
    assert(!mime_sniff_serving_headers("text/plain", "x", NULL) && !mime_sniff_serving_headers(NULL, NULL, NULL));
    mime_sniff_free(word);
    mime_sniff_free(gzip);
    mime_sniff_free(headers);
    mime_sniff_free(NULL);
}

static void closest_is_the_callers_pointer(void) {
    const char *names[] = {"\xFF", "text/plain", "Text/RTF", NULL};
    assert(mime_sniff_closest("application/rtf", names) == names[2] && mime_sniff_closest("text/csv", names) == names[1]);
    assert(!mime_sniff_closest("text/html", names) && !mime_sniff_closest("a/b", names));
    assert(!mime_sniff_closest(NULL, names) && !mime_sniff_closest("text/plain", NULL));
}

static void limits(void) {
    const uint8_t gif[] = "GIF89a\3\0\2\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
    const size_t len = sizeof gif - 1;
    const struct {
        uint64_t max_bytes, max_pixels, limit;
        const char *reason;
    } cases[] = {{0, 0, 0, NULL}, {len, 6, 0, NULL}, {len - 1, 0, len - 1, "too-large"}, {0, 5, 5, "too-many-pixels"}};
    const char *allow[] = {"web-image", NULL};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const MimeSniffPolicy *limited =
            mime_sniff_policy_with_limits(allow, NULL, NULL, cases[i].max_bytes, cases[i].max_pixels, NULL, 0);
        const MimeSniffUpload *upload = mime_sniff_accept(limited, gif, len, NULL, NULL);
        assert(upload->accepted == !cases[i].reason && upload->limit == cases[i].limit && !upload->cause);
        if (upload->accepted) {
            assert(upload->width == 3 && upload->height == 2);
        } else {
            expect(upload->reason, cases[i].reason);
        }
        mime_sniff_free(upload);
        mime_sniff_free(limited);
    }
}

static void extensions(void) {
    const char *allow[] = {"image/gif", NULL};
    const MimeSniffPolicy *gifs = mime_sniff_policy(allow, NULL, NULL, NULL, 0);
    expect(mime_sniff_policy_extensions(gifs)[0], "gif");
    assert(!mime_sniff_policy_extensions(gifs)[1] && !mime_sniff_policy_extensions(NULL));
    mime_sniff_free(gifs);
}

static void mistakes_are_named(void) {
    const char *allow[] = {".png", "image/pgn", NULL}, *text[] = {".txt", NULL}, *findings[] = {"code", "x", NULL};
    const char *cause = "allow[1]: no format has this name";
    for (size_t size = 1; size <= strlen(cause) + 2; size++) {
        char *cut = malloc(size);
        assert(cut && !mime_sniff_policy(allow, NULL, NULL, cut, size));
        assert(strlen(cut) == (size > strlen(cause) ? strlen(cause) : size - 1) && !strncmp(cut, cause, size - 1));
        free(cut);
    }
    char error[256];
    assert(!mime_sniff_policy(NULL, NULL, NULL, NULL, 0) && !mime_sniff_policy(NULL, NULL, NULL, NULL, 1));
    assert(!mime_sniff_policy(text, NULL, findings, error, sizeof error) && strstr(error, "refuse[1]: unknown"));

    MimeSniffHeader header = {"Content-Type", NULL};
    assert(!mime_sniff_audit(NULL, 1, NULL, 0, NULL, NULL, false, error, sizeof error) && strstr(error, "bytes: "));
    assert(!mime_sniff_audit(NULL, 0, NULL, 1, NULL, NULL, false, error, sizeof error) && strstr(error, "headers: "));
    assert(!mime_sniff_audit(NULL, 0, &header, 1, NULL, NULL, false, NULL, 0));
    assert(!mime_sniff_audit(NULL, 0, NULL, 0, "", NULL, false, error, sizeof error) && strstr(error, "url: "));
    assert(!mime_sniff_audit(NULL, 0, NULL, 0, NULL, "x", false, error, sizeof error) && strstr(error, "`worker`"));
}

/* Gives one letter at a time, and from the hundredth on the result that the context holds. */
static ptrdiff_t letters(void *result, uint64_t offset, uint8_t *buffer, size_t size) {
    assert(size > 0);
    buffer[0] = 'a';
    return offset < 100 ? 1 : *(const ptrdiff_t *)result;
}

static const MimeSniffPolicy *policy;

static void a_failed_read_gives_no_answer(void) {
    ptrdiff_t results[] = {-1, 0, PTRDIFF_MAX};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        expect(mime_sniff_identify_at(letters, &results[i], 100), "text/plain");
        assert(!mime_sniff_identify_at(letters, &results[i], 101) && !mime_sniff_inspect_at(letters, &results[i], 101));
        assert(!mime_sniff_accept_at(policy, letters, &results[i], UINT64_MAX, NULL, NULL));
    }
    assert(!mime_sniff_identify_at(NULL, NULL, 0) && !mime_sniff_inspect(NULL, 1));
    assert(!mime_sniff_accept(NULL, NULL, 0, NULL, NULL) && !mime_sniff_accept(policy, NULL, 1, NULL, NULL));
}

static void a_type_is_written_whole_or_not_at_all(const char *content_type, const char *wanted) {
    size_t len = strlen(wanted);
    for (size_t size = 1; size <= len + 2; size++) {
        char *out = malloc(size);
        assert(out);
        ptrdiff_t result = mime_sniff_compute((const uint8_t *)"GIF89a", 6, content_type, false, NULL, out, size);
        assert(result == (ptrdiff_t)len);
        expect(out, size > len ? wanted : "");
        free(out);
    }
}

static void *every_length(void *unused) {
    for (size_t len = 1; len < 1600; len += len < 130 ? 1 : 37) {
        uint8_t *text = malloc(len);
        assert(text);
        memset(text, 'a', len);
        expect(mime_sniff(text, len), "text/plain");
        expect(mime_sniff_identify(text, len), "text/plain");
        const MimeSniffUpload *upload = mime_sniff_accept(policy, text, len, "a.png", NULL);
        const MimeSniffInspection *found = mime_sniff_inspect(text, len);
        const MimeSniffAudit *audit = mime_sniff_audit(text, len, NULL, 0, NULL, NULL, false, NULL, 0);
        expect(upload->file_name, "a.txt");
        expect(found->charset, "UTF-8");
        expect(audit->verdicts[0].computed_type, "text/plain");
        mime_sniff_free(upload);
        mime_sniff_free(found);
        mime_sniff_free(audit);
        free(text);
    }
    return unused;
}

int main(void) {
    null_pointers();
    claims();
    formats();
    closest_is_the_callers_pointer();
    limits();
    extensions();
    mistakes_are_named();
    const char *allow[] = {".txt", NULL};
    policy = mime_sniff_policy(allow, NULL, NULL, NULL, 0);
    a_failed_read_gives_no_answer();
    a_type_is_written_whole_or_not_at_all("image/png", "image/gif");
    a_type_is_written_whole_or_not_at_all("Text/CSV; A=\"\xE9\"", "text/csv;a=\"\xE9\"");

    /* Rust keeps the CPU's features in an atomic, whose first store Helgrind would take for a race. */
    every_length(NULL);
    pthread_t threads[4];
    pthread_attr_t small;
    int failures = pthread_attr_init(&small) | pthread_attr_setstacksize(&small, 64 << 10);
    for (int i = 0; i < 4; i++) {
        failures |= pthread_create(&threads[i], &small, every_length, NULL);
    }
    for (int i = 0; i < 4 && !failures; i++) {
        failures |= pthread_join(threads[i], NULL);
    }
    mime_sniff_free(policy);
    return failures;
}
