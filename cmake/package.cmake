# `cmake --install`, and the Debian package that CPack makes of the same files.

# Besides the libraries, which dpkg-shlibdeps finds.
set(package_depends
    "chromium-headless-shell | chromium | google-chrome-stable"
    ca-certificates
    fonts-liberation)
# For a window and stealth; for a kernel without user namespaces; for checking --timezone; for PDFs in Chinese,
# Japanese and Korean; for WebP pictures; for pictures of pages in other scripts.
set(package_recommends "chromium | google-chrome-stable" chromium-sandbox tzdata poppler-data webp-pixbuf-loader
    fonts-noto-cjk fonts-noto-core fonts-noto-color-emoji)

set(PACKAGE_MAINTAINER "The browser-agent authors <nobody@browser-agent.invalid>" CACHE STRING
    "The name and address of whoever hands out the package")

include(GNUInstallDirs)
set(staged ${PROJECT_BINARY_DIR}/staged)
file(MAKE_DIRECTORY ${staged})

add_custom_command(
  OUTPUT ${staged}/browser-agent.1.gz
  COMMAND browser-agent --man-page > ${staged}/browser-agent.1
  COMMAND gzip --best --no-name --force ${staged}/browser-agent.1
  DEPENDS browser-agent
  VERBATIM)
add_custom_target(man_page ALL DEPENDS ${staged}/browser-agent.1.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS launcher)
cmake_path(SET program_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec) # Where the launcher looks.
install(TARGETS browser-agent reader DESTINATION ${program_folder})
install(FILES ${staged}/browser-agent.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cli/completion/browser-agent.bash DESTINATION ${data}/bash-completion/completions RENAME browser-agent)
install(FILES cli/completion/browser-agent.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES README.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES config/prices.json DESTINATION ${CMAKE_INSTALL_DOCDIR}/config)

# Debian has its own place for zsh's completions, and wants two files of its own. Only the package gets those.
install(FILES cli/completion/browser-agent.zsh DESTINATION ${data}/zsh/site-functions RENAME _browser-agent
        COMPONENT plain)
install(FILES LICENSE TYPE DOC COMPONENT plain)
install(FILES cli/completion/browser-agent.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _browser-agent
        COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES ${staged}/changelog.gz TYPE DOC COMPONENT debian EXCLUDE_FROM_ALL)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${staged}/changelog "${PROJECT_NAME} (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
                               "  * Built from source. The git history lists the changes.\n\n"
                               " -- ${PACKAGE_MAINTAINER}  ${now}\n")
execute_process(COMMAND gzip --best --no-name --force ${staged}/changelog COMMAND_ERROR_IS_FATAL ANY)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program debian)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT ${PACKAGE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "do tasks on the web with Chromium and a vision model")
set(CPACK_PACKAGE_DESCRIPTION
    "browser-agent shows a model a web page and carries out the actions that it
answers with. It records and replays runs, does batches of tasks, and lends
the browser to other agents over MCP or from a shell.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN package_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN package_recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
