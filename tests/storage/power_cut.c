/* Preloaded into a server, this notes what a disk would have after each sync, and nothing else.
 *
 * For the n-th sync it writes $POWER_CUT/n.INODE: a file's content, or a folder's names with
 * their inodes. It is slow on purpose, so that an answer that does not wait for it comes first.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
static int syncs;

static void copy_file(int file, FILE *out) {
  char bytes[65536];
  ssize_t count;
  for (off_t at = 0; (count = pread(file, bytes, sizeof bytes, at)) > 0; at += count)
    fwrite(bytes, 1, count, out);
}

static void list_folder(int file, FILE *out) {
  DIR *folder = fdopendir(dup(file));
  for (struct dirent *entry; (entry = readdir(folder));)
    fprintf(out, "%lu %s\n", (unsigned long)entry->d_ino, entry->d_name);
  closedir(folder);
}

int fsync(int file) {
  struct stat about;
  char draft[4096], name[4096];
  if (fstat(file, &about)) return -1;
  usleep(3000);
  pthread_mutex_lock(&one_at_a_time);
  snprintf(draft, sizeof draft, "%s.draft", getenv("POWER_CUT"));
  snprintf(name, sizeof name, "%s/%d.%lu", getenv("POWER_CUT"), ++syncs, (unsigned long)about.st_ino);
  FILE *out = fopen(draft, "w");
  (S_ISDIR(about.st_mode) ? list_folder : copy_file)(file, out);
  fclose(out);
  rename(draft, name);
  pthread_mutex_unlock(&one_at_a_time);
  return 0;
}

int fdatasync(int file) { return fsync(file); }
