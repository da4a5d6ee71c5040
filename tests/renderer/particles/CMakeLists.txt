offstage_test(particles_test USES rendering PACKAGES zlib)
