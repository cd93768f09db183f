/* Decides on an upload, and prints its safe name and its headers. Exits with 1 if it is refused.
 *
 *     cc accept.c $(pkg-config --cflags --libs mime-sniff) -o accept
 *     ./accept tmp4711 photo.png image/png
 */
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mime_sniff.h>

/* For an object store, this would be one request for a range. */
static ptrdiff_t read_at(void *descriptor, uint64_t offset, uint8_t *buffer, size_t size) {
    return pread(*(int *)descriptor, buffer, size, (off_t)offset);
}

static int report(const MimeSniffUpload *upload) {
    if (!upload) {
        perror("cannot read the file");
        return 2;
    }
    if (!upload->accepted) {
        printf("refused (%s): %s\n", upload->reason, upload->message);
        return 1;
    }
    printf("accepted as %s, named %s\n", upload->format, upload->file_name);
    for (size_t i = 0; i < upload->headers.count; i++) {
        printf("%s: %s\n", upload->headers.at[i].name, upload->headers.at[i].value);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 4) {
        fputs("usage: accept FILE NAME [CONTENT-TYPE]\n", stderr);
        return 2;
    }
    const char *allow[] = {"web-image", ".pdf", ".txt", NULL};
    char error[256];
    const uint64_t max_bytes = 10 << 20, max_pixels = 50000000;
    const MimeSniffPolicy *policy =
        mime_sniff_policy_with_limits(allow, NULL, NULL, max_bytes, max_pixels, error, sizeof error);
    if (!policy) {
        fprintf(stderr, "%s\n", error);
        return 2;
    }

    const MimeSniffUpload *upload = NULL;
    struct stat file;
    int descriptor = open(argv[1], O_RDONLY);
    if (descriptor >= 0 && fstat(descriptor, &file) == 0) {
        upload = mime_sniff_accept_at(policy, read_at, &descriptor, (uint64_t)file.st_size, argv[2], argv[3]);
    }
    int status = report(upload);
    mime_sniff_free(upload);
    mime_sniff_free(policy);
    return status;
}
