<?php
// Prints the site's content as JSON, straight from the database.
$database = new mysqli('localhost', 'root', '', 'wordpress', 0, getcwd() . '/database.socket');
$database->set_charset('utf8mb4');
$rows = fn($query) => $database->query($query)->fetch_all();
echo json_encode([
    'posts' => $rows("SELECT post_title, post_status, post_content FROM wp_posts
                      WHERE post_type IN ('post', 'page') AND post_status != 'auto-draft' ORDER BY ID"),
    'terms' => $rows("SELECT taxonomy, post_title, name FROM wp_posts JOIN wp_term_relationships ON object_id = ID
                      JOIN wp_term_taxonomy USING (term_taxonomy_id) JOIN wp_terms USING (term_id)
                      WHERE post_type = 'post' AND post_status != 'auto-draft'"),
    'comments' => $rows('SELECT comment_author, comment_approved, comment_content FROM wp_comments'),
    'options' => $rows("SELECT option_name, option_value FROM wp_options WHERE option_name IN
                        ('blogname', 'blogdescription', 'timezone_string', 'start_of_week', 'users_can_register',
                         'default_role', 'date_format', 'time_format')"),
]);
