# The runs, charts and tables of each part of the study. scripts/yarlreck-study reads this.

groups='Greedy=greedy;Raiders=raiders;Builders=builders;Random=random;Edges halved=gentle;Edges doubled=steep'

# Two runs answer much of every question: a long one of the usual group, and one of all six groups.
# The first is a sweep of one case, since `run` draws no charts. `--with targets` shades the targets.
usual() { play usual 400 sweep --with targets --over opening_season=random; }
every_group() { play groups 150 sweep --with other-groups --over group; }
by_group() { table "${2:-}" groups/COLUMN/ROW "$1" "$groups"; }

part_1() {
  local prizes='0=0;5=5;8=8;10=10;12=12;15=15'
  local finales='Everyone fights=free_for_all;The top two duel=duel;Split 5 : 3 : 2=split'
  play finale 15 sweep --with targets --over citadel_relics=0,5,8,10,12,15 citadel_finale --report citadel_holder_wins,finale_leader_wins
  every_group
  chart finale campaign-the-citadels-holder citadel "How often the Citadel's holder wins, by prize and finale"
  table 'The leader before it wins, at a prize of' finale/COLUMN,ROW/finale_leader_wins "$finales" "$prizes"
  by_group 'The holder wins=citadel_holder_wins;The leader before it wins=finale_leader_wins' 'Everyone fights for 10'
  commands finale groups:citadel_holder_wins,finale_leader_wins
}

part_2() {
  local systems='Everyone plays=everyone_plays;One each=one_each;Every meeting=every_meeting;Armies only=armies_only'
  play challenges 10 sweep --with everyone-plays --with other-groups --over group challenge_system --report monthly_load,games
  chart challenges campaign-a-players-month challenges "A player's month, under each challenge system"
  table 'Months with one or two games' challenges/COLUMN,ROW/monthly_load=even "$systems" "$groups"
  table 'Games in the whole campaign' challenges/COLUMN,ROW/games "$systems" "$groups"
  commands challenges
}

part_3() {
  usual
  every_group
  chart usual campaign-wins-the-campaign-by-faction factions 'Win share by faction'
  table 'Win share' 'groups/COLUMN/won_as[ROW]' "Bretonnia=bretonnia;Wood Elves=wood_elves;Dwarfs=dwarfs;
    Chaos Dwarfs=chaos_dwarfs;Orcs and Goblins=orcs_and_goblins;Empire=empire;High Elves=high_elves;
    Dark Elves=dark_elves;Daemons=daemons;Tomb Kings=tomb_kings;Lizardmen=lizardmen;Skaven=skaven;
    Vampire Counts=vampire_counts;Warriors of Chaos=warriors_of_chaos;Dogs of War=dogs_of_war;
    Ogres=ogres;Beastmen=beastmen" "$groups"
  commands usual:won_as groups:won_as
}

part_4() {
  local rates='Each season=each_season;Each win=each_win;Each month=monthly'
  local habits='Mines=mines;A tower, then mines=towers;Forts and cities=forts;Nothing=nothing'
  local table_of_habits='deal_realms=true,build_choice=[mines,towers,forts,nothing]'
  play habits 40 sweep --set "$table_of_habits" --over build_rate --report won_building
  play habits-by-group 25 sweep --with other-groups --set "$table_of_habits" --over group --report won_building
  play mines 3 sweep --with other-groups --over group build_rate --report mine_percent
  chart habits campaign-wins-the-campaign building 'Win share by building habit, at each rate of building'
  table 'Win share, building each season' 'habits-by-group/COLUMN/won_building[ROW]' "$habits" "$groups"
  table "Mines' share of all relics" mines/COLUMN,ROW/mine_percent "$rates" "$groups"
  commands habits habits-by-group mines
}

part_5() {
  local pace='Games=games;Tiles changing hands=conquests;Month of the first battle=first_battle'
  pace+=';Free land at the end=free_land[4];Free land ever runs out=share(land_runs_out)'
  play size 5 sweep --over armies_per_player=1..3 months_per_season=2..4 --report games,conquests,first_battle,free_land,land_runs_out
  every_group
  chart size campaign-games-to-schedule games 'Games to schedule, by armies and months'
  table 'Armies, months a season' size/ROW/COLUMN '1, 3=1,3;2, 2=2,2;2, 3=2,3;2, 4=2,4;3, 3=3,3' "$pace"
  by_group "$pace" 'Two armies, three months'
  commands size groups:games,conquests,first_battle,free_land,land_runs_out
}

part_6() {
  play spire 50 compare --with targets --try spire_relics=1 spire_relics=0 prize_first_payout=scoring_first underdogs --report spire_winner_wins
  every_group
  chart spire all-the-spires spire "How often the Spire's first holder wins, under four remedies"
  by_group "The Spire's first holder wins=spire_winner_wins;The leader after season 1 wins=leader_wins[1];
    The leader after season 3 wins=leader_wins[3];Players within 10 relics of that leader=in_reach"
  commands spire groups:spire_winner_wins,leader_wins,in_reach
}

part_7() {
  play skill 50 sweep --with other-groups --set deal_realms=true,good_general=true --over group --report 'won[1]'
  chart skill campaign-wins-the-campaign skill "The better general's win share in each group"
  commands skill
}

part_8() {
  play saves 12 sweep --with other-groups --over group save_stacking --report hollow_victory,conquests
  every_group
  chart saves campaign-an-invaders-victory saves 'Victories that take no tile, under each way of adding up walls'
  table 'Tiles changing hands' saves/COLUMN,ROW/conquests 'Best only=best_only;One of each=one_of_each;Everything=everything' "$groups"
  by_group 'Victories that take no tile=hollow_victory' 'Best only, on a longer run'
  commands saves groups:hollow_victory
}

part_9() {
  local seasons='Spring=spring;Summer=summer;Autumn=autumn;Winter=winter'
  usual
  every_group
  play opening 50 sweep --over opening_season=spring,summer,autumn,winter --report won,won_as
  play woods 50 sweep --set 'deal_realms=true,factions=[wood_elves]' --over opening_season=spring,summer,autumn,winter --report 'won[1]'
  chart usual campaign-voyages-by-faction voyages 'Voyages in a campaign, by faction'
  table 'In a campaign' 'usual/random/ROW[COLUMN]' 'Voyages=voyages_in;Armies lost at sea=sinkings_in' "$seasons"
  by_group 'Voyages=voyages;Armies lost at sea=sinkings;The first to pick a realm wins=won[1];The last to pick wins=won[4]'
  table 'Win share, opening in' ROW "The first to pick=opening/COLUMN/won[1];Wood Elves=woods/COLUMN/won[1];
    High Elves=opening/COLUMN/won_as[high_elves];Warriors of Chaos=opening/COLUMN/won_as[warriors_of_chaos]" "$seasons"
  commands usual:voyages_as,voyages_in,sinkings_in groups:voyages,sinkings,won opening woods
}

part_10() {
  local parts='Heroes=heroes;Experience=experience;The defeat chart=defeat_chart;Spoils of War=spoils;Drying=drying'
  parts+=';New land=new_land;Events=events;Sailing=sailing;Saves=saves'
  usual
  # shellcheck disable=SC2046 # One word for each part.
  play removals 100 compare --try $(tr ';' '\n' <<<"$parts" | sed 's/.*=\(.*\)/with_\1=false/') \
    --report won,won_as,spire_winner_wins,total_relics,games,conquests
  table Without 'removals/by with_ROW=false/COLUMN' "$parts" "Relics in all=total_relics;Games=games;
    Tiles changing hands=conquests;The Spire's holder wins=spire_winner_wins;Win shares that surely move=*"
  chart usual campaign-the-event-does-something idle-events 'How often each event does something'
  chart usual campaign-the-first-player-to-roll event-worth 'The win share of the first player to roll each event'
  commands removals usual:event_tells,won_rolling
}

part_balanced() {
  local reports=citadel_holder_wins,monthly_load,won_as,mine_percent,first_battle,games,spire_winner_wins,in_reach,hollow_victory,won
  play balanced 300 compare --with targets --try balanced --report "$reports"
  play balanced-skill 60 compare --set 'deal_realms=true,player_skill[1]=167' --try balanced --report 'won[1]'
  play rebalanced 60 sweep --with balanced --with other-groups --over group --report "$reports"
  play rebalanced-skill 30 sweep --with balanced --with other-groups --set deal_realms=true,good_general=true \
    --over group --report 'won[1]'
  chart balanced balanced-wins-the-campaign-by-faction balanced 'Win share by faction, before and after'
  table 'Question and target' ROW "$(targets balanced)" 'As written=before;Balanced=balanced;Change=by balanced'
  table 'Balanced, in each group' ROW "$(targets rebalanced)" "$groups"
  commands balanced balanced-skill rebalanced rebalanced-skill
}

targets() {
  echo "1. The Citadel's holder wins (45% to 60%)=$1/COLUMN/citadel_holder_wins;
    2. Months with one or two games (80% or more)=$1/COLUMN/monthly_load=even;
    3. Bretonnia wins (20% to 30%)=$1/COLUMN/won_as[bretonnia];
    3. Wood Elves win=$1/COLUMN/won_as[wood_elves];
    3. Beastmen win=$1/COLUMN/won_as[beastmen];
    3. Ogres win=$1/COLUMN/won_as[ogres];
    4. Mines' share of relics (under 25%)=$1/COLUMN/mine_percent;
    5. Month of the first battle (by 2)=$1/COLUMN/first_battle;
    5. Games to schedule=$1/COLUMN/games;
    6. The Spire's first holder wins (under 40%)=$1/COLUMN/spire_winner_wins;
    6. Players within 10 relics after season 3=$1/COLUMN/in_reach;
    7. The better general wins (37.5% or more)=$1-skill/COLUMN/won[1];
    8. Victories that take no tile (under 40%)=$1/COLUMN/hollow_victory;
    9. The first to pick wins (20% to 30%)=$1/COLUMN/won[1]"
}

part_strategies() {
  play strategies 10 sweep --with other-groups --set deal_realms=true --over group=greedy,raiders,builders,random \
    'strategy[1]=greedy,raider,builder,random' --report 'won[1]'
  table 'One seat' 'strategies/COLUMN,ROW/won[1]' '`greedy`=greedy;`raider`=raider;`builder`=builder;`random`=random' \
    'Three greedy=greedy;Three raiders=raiders;Three builders=builders;Three random=random'
  commands strategies
}
