// The tables of the database, and the migrations that bring those of an earlier release up to date.
#pragma once

#include <cstdint>

#include <SQLiteCpp/Database.h>

namespace undercroft {

inline constexpr std::int64_t database_page_bytes = 4096;

// The database's format, which is 0 while it is empty. Throws if it is another program's, or of a newer format.
int read_format(SQLite::Database& connection);

// Lays out an empty database, or migrates an older one in a single transaction.
void bring_up_to_date(SQLite::Database& connection);

}  // namespace undercroft
